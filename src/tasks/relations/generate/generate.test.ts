import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import type { Document } from '../../../data/document.ts';
import { headedSource } from '../../../model/heads/testing/headed.ts';
import { unicodeText } from '../../../text/testing/unicode-text.ts';
import { unzipModel, zipModel } from '../../archive.ts';
import { Engine } from '../../engine.ts';
import { PATTERN_FILE } from '../description.ts';
import { annotationsOf, graphOf } from '../graph.ts';
import type { Graph, Mention } from '../types.ts';
import type { Entry } from './answer.ts';
import { BOUNDARY, emptyDraft, Grammar } from './grammar.ts';

const [GPT2, LLAMA] = ['gpt2-language', 'llama-language'];

/** Each span is `[before, words, type, value]`, and each link `[from, to]`. */
function note(text: string, marked: string[][], links: number[][]): Omit<Document, 'id'> {
  const spans = marked.map(([before, words, label, value]): Mention => {
    const start = [...text.slice(0, text.indexOf(before + words) + before.length)].length;
    const own = value ? { attributes: { Value: value } } : { trigger: true as const };
    return { start, end: start + [...words].length, label, ...own };
  });
  const relations = links.map(([from, to]) => ({ from, to, label: 'State' }));
  return { text, ...annotationsOf({ spans, relations }) };
}

const EXAMPLES = [
  note(
    'A nonsmoker.',
    [
      ['', 'nonsmoker', 'Tobacco'],
      ['', 'non', 'Status', 'none'],
    ],
    [[0, 1]],
  ),
  note(
    'No wine or pipe.',
    [
      ['', 'wine', 'Alcohol'],
      ['', 'pipe', 'Tobacco'],
      ['', 'No', 'Status', 'none'],
    ],
    [
      [0, 2],
      [1, 2],
    ],
  ),
  note(
    '😀 has a cat, has rosé.',
    [
      ['', 'rosé', 'Alcohol'],
      [', ', 'has', 'Status', 'current'],
    ],
    [[0, 1]],
  ),
  note('Well.', [], []),
];
const NOTES = [0, 1, 2].flatMap((copy) =>
  EXAMPLES.map((example, i) => ({ ...example, id: `${copy}-${i}`, patient: `${copy}` })),
);

function facts({ spans, relations }: Graph) {
  const names = spans.map(
    (span) => `${span.start}-${span.end} ${span.label} ${span.attributes?.Value}`,
  );
  return [
    ...names,
    ...relations.map(({ from, to, label }) => `${names[from]} ${label} ${names[to]}`),
  ].sort();
}

let engine: Engine;
beforeAll(async () => {
  const host = { ...testHost, checkpoint: (name: string) => headedSource(name) };
  engine = await Engine.open(host, { device: 'cpu', threads: 1 });
  return () => engine.close();
});

async function train(options: object, notes: Document[] = NOTES) {
  const { files, summary } = await engine.train('relations', notes, {
    holdout: 0,
    batchSize: 4,
    ...options,
  });
  const model = (await engine.load(unzipModel(zipModel(files), 'model.zip'))).as('relations');
  onTestFinished(() => model.dispose());
  return { files, summary, model };
}

test.each([
  [GPT2, 'prefix'],
  [LLAMA, 'lora'],
])(
  '%s by %s writes nested, shared and repeated spans, in a note of any length',
  async (base, method) => {
    const { model } = await train({ model: base, method, epochs: 30 });
    const before = tf.memory().numTensors;
    const some = NOTES.slice(0, EXAMPLES.length);
    expect((await model.predict(some)).map(facts)).toEqual(
      some.map((each) => facts(graphOf(each))),
    );
    expect(tf.memory().numTensors).toBe(before);

    // Far more tokens than the model's 96 positions.
    const [long] = await model.predict([{ id: 'long', text: `${some[2].text}\n`.repeat(30) }]);
    const size = [...some[2].text].length + 1;
    expect(long.relations.map(({ to }) => long.spans[to].start)).toEqual(
      Array.from({ length: 30 }, (_, i) => i * size + 13),
    );
  },
);

test('an answer that outgrows the model carries on, and is learned whole', async () => {
  const words = [...'abcdefghijklmnop'];
  const text = words.join(', ');
  const marked = [...words.map((word) => ['', word, 'Drug']), ['', 'a, b', 'Status', 'none']];
  const crowded = {
    id: 'a',
    ...note(
      text,
      marked,
      words.map((_, i) => [i, words.length]),
    ),
  };
  // 16 events of 6 tokens or more each, after the note itself, in 96 positions.
  const { model } = await train({ model: GPT2, epochs: 90, batchSize: 2 }, [crowded]);
  expect(facts((await model.predict([crowded]))[0])).toEqual(facts(graphOf(crowded)));
});

test.each([GPT2, LLAMA])('every span that %s generates is in the note', async (base) => {
  // All but untrained, it writes at random, so only the constraint holds it.
  const { model } = await train({ model: base, method: 'prompt', epochs: 1, window: 16, seed: 1 });
  const words = ['nonsmoker', 'has has', '<|endoftext|>', '</s>', '. ', 'x'.repeat(120)];
  const texts = ['', ' \n', ...fc.sample(unicodeText(words), { seed: 1, numRuns: 40 })];
  const found = await model.predict(texts.map((text, i) => ({ id: `${i}`, text })));
  for (const [i, { spans, relations }] of found.entries()) {
    const points = [...texts[i]];
    for (const { start, end, text, score } of spans) {
      expect(0 <= start && start < end && end <= points.length).toBe(true);
      expect(text).toBe(points.slice(start, end).join(''));
      expect(text).toMatch(/^\S(.*\S)?$/su);
      expect(score > 0 && score <= 1).toBe(true);
    }
    for (const { from, to } of relations) {
      expect(`${spans[from].label} ${spans[to].label}`).toMatch(/^(Tobacco|Alcohol) Status$/);
    }
  }
  expect(found.flatMap(({ spans }) => spans).length).toBeGreaterThan(100);
  expect(found.flatMap(({ relations }) => relations).length).toBeGreaterThan(10);
  const [alone] = await model.predict([{ id: 'alone', text: texts[5] }]);
  expect(facts(alone)).toEqual(facts(found[5]));
});

test('any choices end in an answer that the schema allows, and that spells the same choices', () => {
  const marks = [
    { type: 'A' },
    { type: 'B' },
    { link: 'r', type: 'A' },
    { link: 's', type: 'C', attributes: { v: 'x' } },
    { link: 's', type: 'C', attributes: { v: 'y' } },
  ];
  const links = [
    { label: 'r', from: 'A', to: 'A' },
    { label: 's', from: 'B', to: 'C' },
  ];
  const grammar = new Grammar({ marks, most: { words: 3, arguments: 3, heads: 2 } }, { links });
  const walk = (length: number, picks: Iterator<number>) => {
    const words = { start: 2, end: 2 + length };
    const [taken, answer]: [number[], Entry[][]] = [[], []];
    for (let draft = emptyDraft(words); ;) {
      const choices = grammar.choices(draft);
      expect(choices.length).toBeGreaterThan(0);
      const choice = choices[picks.next().value % choices.length];
      // Each word starts at most 2 heads, with 3 arguments, of 3 words and a mark.
      expect(taken.push(choice)).toBeLessThanOrEqual(length * 2 * 4 * 4 + 1);
      if (choice === BOUNDARY) break;
      if (choice < 0) {
        const entry = { ...draft.span!, mark: grammar.markOf(choice) };
        if (entry.mark.link) answer.at(-1)!.push(entry);
        else answer.push([entry]);
      } else expect(choice >= words.start && choice < words.end).toBe(true);
      draft = grammar.after(draft, choice);
    }
    const key = ({ start, end, mark }: Entry) => `${start} ${end} ${mark.type}`;
    expect(new Set(answer.map(([head]) => key(head))).size).toBe(answer.length);
    for (const clause of answer) {
      expect(new Set(clause.map(key)).size).toBe(clause.length);
      for (const { mark } of clause.slice(1)) {
        expect(links).toContainEqual({
          label: mark.link,
          from: clause[0].mark.type,
          to: mark.type,
        });
      }
    }
    expect(grammar.spell(words, answer).map(({ chosen }) => chosen)).toEqual(taken);
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 6 }), fc.infiniteStream(fc.nat(999)), walk), {
    seed: 1,
    numRuns: 200,
  });
});

test('passages grow to hold links between sentences, and one that no window holds is reported', async () => {
  const marked = [
    ['', 'Pipe', 'Tobacco'],
    ['', 'No', 'Status', 'none'],
  ];
  const near = { id: 'near', ...note('Pipe? No.', marked, [[0, 1]]) };
  const far = { id: 'far', ...note(`Pipe? ${'Well. '.repeat(30)}No.`, marked, [[0, 1]]) };
  const { files, summary } = await train({ model: GPT2, method: 'head', epochs: 1 }, [near, far]);
  expect(JSON.parse(new TextDecoder().decode(files[PATTERN_FILE])).passages.aim).toBe(32);
  expect(summary.report.warnings.join()).toContain('cannot give 1 training link whose');
  const damaged = { ...files, [PATTERN_FILE]: new TextEncoder().encode('{"version":1}') };
  await expect(engine.load(damaged)).rejects.toThrow(/pattern.json is damaged/);
});

test('refuses the passes of an encoder', async () => {
  await expect(train({ model: GPT2, passes: 'anchors' })).rejects.toThrow(/in one pass/);
});
