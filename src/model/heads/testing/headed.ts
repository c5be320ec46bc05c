/** The tiny checkpoints, saved as Transformers would save them with each head. */
import { openAsBlob } from 'node:fs';
import { onTestFinished } from 'vitest';
import { testHost } from '#test-host';
import { loadCheckpoint } from '../../checkpoint.ts';
import { SafetensorsFile, writeSafetensors, type StoredTensors } from '../../safetensors.ts';
import { CONFIG_FILE, WEIGHTS_FILE, type CheckpointSource } from '../../source.ts';
import { readConfig } from '../../config.ts';
import { fixture, fixtureTensors } from '../../testing/fixtures.ts';
import expected from '../fixtures/heads.json';

const file = await openAsBlob(new URL('../fixtures/heads.safetensors', import.meta.url));
const all = await (await SafetensorsFile.open(file, 'heads')).readAll();

/** Those whose keys start with `start`, which is replaced. */
function under(tensors: StoredTensors, start: string, replacement = ''): StoredTensors {
  const own = Object.entries(tensors).filter(([key]) => key.startsWith(start));
  return Object.fromEntries(
    own.map(([key, value]) => [replacement + key.slice(start.length), value]),
  );
}

export const tensorsOf = (name: string) => under(all, `${name}/`);

/** @param changes To config.json. */
export async function headedSource(name: string, changes = {}): Promise<CheckpointSource> {
  const { body, prefix, settings } = expected.cases.find((each) => each.case === name)!;
  const source = await testHost.checkpoint(fixture(body));
  const config = readConfig(await (await source.open(CONFIG_FILE))!.text(), body);
  const stored = await fixtureTensors(`${body}/${WEIGHTS_FILE}`);
  const usual = config.architecture.prefix;
  const start = Object.keys(stored).some((key) => key.startsWith(usual)) ? usual : '';
  const head = Object.entries(tensorsOf(name)).filter(([key]) => key !== 'logits');
  const files: Record<string, Blob> = {
    [CONFIG_FILE]: new Blob([JSON.stringify({ ...config.json, ...settings, ...changes })]),
    [WEIGHTS_FILE]: new Blob([
      writeSafetensors({ ...under(stored, start, prefix), ...Object.fromEntries(head) }),
    ]),
  };
  return { name, hash: async () => name, open: async (own) => files[own] ?? source.open(own) };
}

/** Loaded until the test ends. */
export async function headedCheckpoint(name: string, changes = {}) {
  const checkpoint = await loadCheckpoint(await headedSource(name, changes), 'f32');
  onTestFinished(() => checkpoint.weights.dispose());
  return checkpoint;
}
