import { describe, expect, test } from 'vitest';
import { fixture } from '../model/testing/fixtures.ts';
import { useTrainer } from './testing/engine.ts';
import { topicNotes, TOPICS } from './testing/notes.ts';

const train = useTrainer();

/** The tiny RoBERTa knows its words only after a space. */
const spacedNotes = (count: number, seed?: number) =>
  topicNotes(count, seed).map((note) => ({ ...note, text: ` ${note.text}` }));

describe.each(['tiny-roberta', 'tiny-megatron-bert'])('%s', (name) => {
  const options = { model: fixture(name), blend: 'never', epochs: 8, learningRate: 0.01 };

  test.each(['lora', 'prompt'])('learns by %s in int8, and reloads', async (method) => {
    const { model, summary } = await train(spacedNotes(90), { ...options, method });
    expect(summary.bases[0].precision).toBe('int8');
    expect((await model.evaluate(spacedNotes(60, 1))).accuracy).toBeGreaterThan(0.8);
  });

  test('marks cues in every window of a long note, after emoji and line breaks', async () => {
    const { model } = await train(spacedNotes(90), options);
    const passages = spacedNotes(60, 1).filter(({ label }) => label === 'skin');
    const text = `😀 é\r\n${passages.map((passage) => passage.text).join('')}`;
    const [{ label, evidence }] = await model.predict([{ id: '1', text }], undefined, {
      evidence: true,
    });
    const marked = evidence!.flatMap(({ start, end }) =>
      [...text].slice(start, end).join('').split(' '),
    );
    expect(label).toBe('skin');
    // A third of the words are cues, and no two are neighbours, so slipped offsets would mark few.
    expect(marked.filter((word) => TOPICS.skin.includes(word)).length).toBeGreaterThan(
      marked.length / 2,
    );
    expect(evidence![0].start).toBeLessThan(0.2 * text.length);
    expect(evidence!.at(-1)!.end).toBeGreaterThan(0.8 * text.length);
  });
});
