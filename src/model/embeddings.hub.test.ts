import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { Engine } from '../tasks/engine.ts';
import { dot } from '../train/logistic-math.ts';
import minilm from './fixtures/minilm.json';
import roberta from './fixtures/roberta.json';
import { DEFAULT_CHECKPOINT } from './source.ts';

const MINILM = { model: DEFAULT_CHECKPOINT, notes: minilm };
const ROBERTA = { model: 'FacebookAI/roberta-base', notes: roberta };

test.each([
  { ...MINILM, device: 'cpu', precision: 'f32', least: 0.9999 },
  { ...MINILM, device: 'cpu', precision: 'int8', least: 0.995 },
  // The last note is too long for a software adapter.
  { ...MINILM, notes: minilm.slice(0, -1), device: 'webgpu', precision: 'f32', least: 0.9999 },
  // RoBERTa's vectors all point much the same way, so a cosine has to be closer to mean as much.
  { ...ROBERTA, device: 'cpu', precision: 'f32', least: 0.999999 },
  { ...ROBERTA, device: 'cpu', precision: 'int8', least: 0.9995 },
] as const)(
  "$model in $precision on $device gives Transformers' embeddings",
  async ({ model, notes, least, ...options }) => {
    const engine = await Engine.open(testHost, options);
    const texts = notes.map(({ text }) => text);
    const found = await engine.embed(texts, model).finally(() => engine.close());
    expect(
      Math.min(...found.map((vector, i) => dot(vector, notes[i].embedding))),
    ).toBeGreaterThanOrEqual(least);
  },
);
