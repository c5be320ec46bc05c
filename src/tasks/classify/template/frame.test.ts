import { beforeAll, expect, test } from 'vitest';
import { testHost } from '#test-host';
import { softToken } from '../../../model/sequence.ts';
import { tinyCheckpoint } from '../../../model/testing/fixtures.ts';
import { openCpu } from '../../../tensor/cpu/open.ts';
import { dot } from '../../../train/logistic-math.ts';
import { classifyOptions } from '../options.ts';
import { embedGroups } from '../reader.ts';
import { buildFrame, framed, readAt } from './frame.ts';
import { TemplateReader } from './reader.ts';
import { parseTemplate } from './syntax.ts';

beforeAll(async () => (await openCpu(testHost, { threads: 1 })).close);

test('soft tokens start from their words, spelt as they would be in that place', async () => {
  const checkpoint = await tinyCheckpoint('tiny-roberta');
  const { opening, closing, mask } = checkpoint.tokenizer;
  const ids = (text: string) => [...checkpoint.tokenizer.encode(text).ids];
  const { frame, starts } = buildFrame(
    checkpoint,
    parseTemplate('{mask}: {soft:chest pain} {note}'),
  );
  expect(starts).toEqual(ids(' chest pain'));
  const note = Int32Array.of(7, 8);
  const soft = starts.map((_, i) => softToken(i));
  expect([...framed(frame, note).ids]).toEqual(
    [opening, mask, ids(':'), soft, [...note], closing].flat(),
  );
  expect(readAt(frame, note)).toBe(opening.length);
});

test.each(['tiny-distilbert', 'tiny-gpt2'])(
  'in %s a note of any length is read whole, and every window has the whole template',
  async (name) => {
    const checkpoint = await tinyCheckpoint(name);
    const template = '{soft*20} review {note} is for {mask}';
    const options = classifyOptions.parse({ template, window: 8192 });
    const reader = await TemplateReader.create(checkpoint, options);
    const { frame } = reader;
    const room = checkpoint.config.positions - frame.ids.length;
    for (const length of [0, 1, room, room + 1, 1000]) {
      const note = Int32Array.from({ length }, (_, i) => 10 + (i % 50));
      const windows = reader.cut(note);
      expect(windows.flatMap((window) => [...window])).toEqual([...note]);
      for (const window of windows) {
        const { ids } = framed(frame, window);
        expect(ids.length).toBeLessThanOrEqual(checkpoint.config.positions);
        expect([...ids].toSpliced(frame.note, window.length)).toEqual([...frame.ids]);
        expect(ids[readAt(frame, window)]).toBe(checkpoint.tokenizer.mask ?? frame.ids.at(-1));
      }
    }
    reader.dispose();
  },
);

test.each([
  ['tiny-distilbert', 'soft'],
  ['tiny-distilbert', 'manual'],
  ['tiny-gpt2', 'soft'],
])(
  "in %s with a %s verbalizer, tokens' shares add up to the change from a blank note",
  async (name, verbalizer) => {
    const checkpoint = await tinyCheckpoint(name);
    const { tokenizer } = checkpoint;
    const options = classifyOptions.parse({ template: '{soft} {note} is {mask}', verbalizer });
    const reader = await TemplateReader.create(checkpoint, options);
    const { ids } = tokenizer.encode(' chest pain and a rash after the fall');
    const vectorOf = (own: Int32Array) => embedGroups(reader, [[own]]).data<'float32'>();
    const vector = await vectorOf(ids);
    const blank = await vectorOf(ids.map(() => tokenizer.mask ?? tokenizer.end!));
    const direction = vector.map((value, i) => value - blank[i]);
    const [shares] = await reader.shares({ ids, vector }, [direction], async () => {});
    // Integrated gradients add up to the whole change, but for the coarseness of the sum.
    expect(shares.reduce((a, b) => a + b) / dot(direction, direction)).toBeCloseTo(1, 0.5);
    reader.dispose();
  },
);

test.each([
  ['tiny-gpt2', '{mask} {note}', 'end the template with {mask}'],
  ['tiny-gpt2', '{note} is {mask} here', 'end the template with {mask}'],
  ['tiny-gpt2', 'Note: {note} {mask}', 'needs a lead-in'],
  ['tiny-bert', '{note} {soft*60} {mask}', 'room for a template of 48 tokens, not 63'],
])('%s refuses %s', async (name, template, message) => {
  const checkpoint = await tinyCheckpoint(name);
  expect(() => buildFrame(checkpoint, parseTemplate(template))).toThrow(message);
});
