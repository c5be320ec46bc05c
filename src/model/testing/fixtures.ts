import { openAsBlob } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { testHost } from '#test-host';
import type { Precision } from '../../tensor/options.ts';
import { loadCheckpoint } from '../checkpoint.ts';
import { SafetensorsFile } from '../safetensors.ts';

export const fixture = (name: string) =>
  fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

/** Loaded until the test ends. */
export async function tinyCheckpoint(name = 'tiny-bert', precision: Precision = 'f32') {
  const checkpoint = await loadCheckpoint(await testHost.checkpoint(fixture(name)), precision);
  onTestFinished(() => checkpoint.weights.dispose());
  return checkpoint;
}

export async function fixtureTensors(name: string) {
  return (await SafetensorsFile.open(await openAsBlob(fixture(name)), name)).readAll();
}
