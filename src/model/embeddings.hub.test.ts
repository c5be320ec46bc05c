import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { Engine } from '../tasks/engine.ts';
import { dot } from '../train/logistic-math.ts';
import notes from './fixtures/minilm.json';

test.each([
  { device: 'cpu', precision: 'f32', least: 0.9999, count: notes.length },
  { device: 'cpu', precision: 'int8', least: 0.995, count: notes.length },
  // The last note is too long for a software adapter.
  { device: 'webgpu', precision: 'f32', least: 0.9999, count: notes.length - 1 },
] as const)(
  "MiniLM in $precision on $device gives Transformers' embeddings",
  async ({ least, count, ...options }) => {
    const engine = await Engine.open(testHost, options);
    const texts = notes.slice(0, count).map(({ text }) => text);
    const found = await engine.embed(texts).finally(() => engine.close());
    expect(
      Math.min(...found.map((vector, i) => dot(vector, notes[i].embedding))),
    ).toBeGreaterThanOrEqual(least);
  },
);
