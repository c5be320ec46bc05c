/** Whether an adapted model gives the same labels in f32 as in int8, where they are likeliest to differ. */
import { fitScaledHead, headLogits } from '../../src/tasks/classify/head.ts';
import { argmax } from '../../src/train/logistic-math.ts';
import { truthOf, type Sample, type Vectors } from './frozen.ts';

const CLOSEST_CALLS = 64;

/** @param vectors In int8. The head is fitted to their whole pool. */
export async function closestCalls(
  sample: Sample,
  vectors: Vectors,
  embedExactly: (texts: string[]) => Promise<Float32Array[]>,
): Promise<{ compared: number; different: number }> {
  const pool = { rows: vectors.pool, truth: truthOf(sample, sample.pool), names: vectors.names };
  const head = fitScaledHead(pool, false);
  const calls = vectors.test
    .map((row, i) => {
      const logits = headLogits(head, row);
      const [best, second] = [...logits].sort((a, b) => b - a);
      return { text: sample.test[i].text, label: argmax(logits), margin: best - second };
    })
    .sort((a, b) => a.margin - b.margin)
    .slice(0, CLOSEST_CALLS);
  const exact = await embedExactly(calls.map(({ text }) => text));
  const different = exact.filter((row, i) => argmax(headLogits(head, row)) !== calls[i].label);
  return { compared: calls.length, different: different.length };
}
