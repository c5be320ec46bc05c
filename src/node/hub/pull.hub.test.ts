import { expect, it } from 'vitest';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { openCheckpoint } from '../checkpoint.ts';
import { sha256 } from '../testing/mock-hub.ts';
import { requestFile } from './client.ts';
import { pullCheckpoint } from './pull.ts';

it('pulls the default model from the Hub, which can resume it', async () => {
  const { hash } = await pullCheckpoint(DEFAULT_CHECKPOINT);
  const blob = await (await openCheckpoint(DEFAULT_CHECKPOINT)).open('model.safetensors');
  const weights = Buffer.from(await blob!.arrayBuffer());
  expect(sha256(weights)).toBe(hash);

  const from = weights.length - 1000;
  const { start, bytes } = await requestFile(DEFAULT_CHECKPOINT, 'model.safetensors', from);
  expect(start).toBe(from);
  const chunks = [];
  for await (const chunk of bytes) chunks.push(chunk);
  expect(Buffer.concat(chunks)).toEqual(weights.subarray(from));
});
