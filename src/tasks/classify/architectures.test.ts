import { expect, test } from 'vitest';
import { fixture } from '../../model/testing/fixtures.ts';
import { useTrainer } from '../testing/engine.ts';
import { mixedNotes, topicNotes, TOPICS } from '../testing/notes.ts';

const train = useTrainer();

/** Byte-level vocabularies know their words only after a space. */
const spaced = (notes) => notes.map((note) => ({ ...note, text: ` ${note.text}` }));

// Each method once. These random checkpoints are too narrow to be judged by their answers.
test.each([
  ['tiny-gpt2', 'lora', { layers: 1 }],
  ['tiny-gpt2', 'prefix', { learningRate: 0.05 }],
  ['tiny-llama', 'template', { template: '{note} {soft:the patient} has {mask}' }],
  ['tiny-llama', 'setfit', {}],
  ['tiny-mpnet', 'ia3', { learningRate: 0.05 }],
  ['tiny-modernbert', 'full', { layers: 1 }],
  ['tiny-mobilebert', 'p-tuning', {}],
  ['tiny-longformer', 'prompt', {}],
])('%s trains on sets of labels by %s, reloads, and flags odd notes', async (name, method, own) => {
  const notes = spaced(mixedNotes(10));
  const steps = { epochs: 25, batchSize: 10, learningRate: 0.01 };
  const options = { model: fixture(name), method, blend: 'never', holdout: 0, ...steps, ...own };
  const { model, summary } = await train(notes, options);
  const odd = ['', ' zq xv jk qz vx kj zq xv'].map((text) => ({ id: text, text }));
  const answers = await model.predict([...odd, notes[0]], undefined, { evidence: true });
  expect(answers.map(({ unfamiliar }) => unfamiliar)).toEqual([true, true, false]);
  expect(answers.flatMap(({ scores }) => Object.values(scores)).every(Number.isFinite)).toBe(true);
  // The later readings are means over however many steps fitted in a second.
  const [first, ...later] = summary.report.losses.map(({ value }) => value);
  expect(Math.min(...later)).toBeLessThan(first);
});

test.each(['lora', 'template'])('a decoder marks the cues by %s', async (method) => {
  const steps = { epochs: 8, learningRate: 0.01 };
  const options = { model: fixture('tiny-gpt2'), method, blend: 'never', holdout: 0, ...steps };
  const { model } = await train(spaced(topicNotes(90)), options);
  const unseen = spaced(topicNotes(12, 1));
  const answers = await model.predict(unseen, undefined, { evidence: true });
  const cues = answers.filter(({ label, evidence }, i) => {
    const { start, end } = evidence!.find(({ weight }) => weight === 1)!;
    return TOPICS[label].some((cue) => unseen[i].text.slice(start, end).includes(cue));
  });
  expect(cues.length).toBeGreaterThan(8);
});
