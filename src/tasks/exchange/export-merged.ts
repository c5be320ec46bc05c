/** A trained model as a Transformers checkpoint, with its adapter folded in. */
import { tunedTensors } from '../../model/adapters/full.ts';
import { readConfig, type Config } from '../../model/config.ts';
import { Originals } from '../../model/originals.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import {
  CONFIG_FILE,
  FILES_BESIDE_WEIGHTS,
  WEIGHTS_FILE,
  type CheckpointSource,
} from '../../model/source.ts';
import { openWeights } from '../../model/weights-files.ts';
import { readSavedAdapter } from '../adapter-files.ts';
import { TUNED_FILE } from '../archive.ts';
import { descriptionOf } from '../descriptions.ts';
import { checkBase, readManifest, type Manifest } from '../manifest.ts';
import { methodNamed, taskOptions } from '../options.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { ModelFiles } from '../types.ts';
import { companionFiles, refuseUnexportable } from './export.ts';
import { mergedTensors } from './merge.ts';
import { hasSequenceHead } from './sequence-head.ts';
import { overlaid, readAll } from './tensors.ts';

/** @param openBase Finds the base model, given the name that was saved. */
export async function exportMerged(
  files: ModelFiles,
  openBase: (name: string) => Promise<CheckpointSource>,
): Promise<ModelFiles> {
  const manifest = readManifest(files);
  refuseUnexportable(manifest, 'merged');
  const source = await openBase(manifest.bases[0].name);
  await checkBase(manifest.bases[0], source);
  const beside: ModelFiles = {};
  for (const name of FILES_BESIDE_WEIGHTS) {
    const file = await source.open(name);
    if (file) beside[name] = new Uint8Array(await file.arrayBuffer());
  }
  const settings = new TextDecoder().decode(beside[CONFIG_FILE]);
  const config = readConfig(settings, source.name);
  const { prefix } = config.architecture;
  const originals = new Originals(await openWeights(source), prefix);
  const { body, head } = await changes(manifest, files, config, originals);
  const byKey = Object.entries(body).map(
    ([name, tensor]) => [originals.keyOf(name), tensor] as const,
  );
  let tensors = await readAll(overlaid(originals.file, Object.fromEntries(byKey)));

  // The weights are written as floats, whatever they were.
  const json = {
    ...config.json,
    model_type: config.type,
    torch_dtype: undefined,
    dtype: 'float32',
    // A head that came with the base model was not trained with these weights.
    ...(!descriptionOf(manifest.task).labelColumn && { architectures: undefined }),
  };
  if (hasSequenceHead(files)) {
    tensors = withHead(tensors, head, prefix);
    Object.assign(json, classifierSettings(manifest));
  }
  return {
    ...beside,
    [CONFIG_FILE]: configBytes(json, settings),
    [WEIGHTS_FILE]: writeSafetensors(tensors),
    ...(await companionFiles(manifest, files, 'merged')),
  };
}

/** JavaScript writes 2.0 as 2, and Transformers refuses an integer where it expects a float. */
function configBytes(json: object, original: string): Uint8Array {
  const floats = new Set(Array.from(original.matchAll(/"\w+"(?=\s*:\s*-?\d+\.0+\b)/g), String));
  const text = JSON.stringify(json, undefined, 2).replace(
    /("\w+"): -?\d+(?=,?\n)/g,
    (entry, key: string) => (floats.has(key) ? `${entry}.0` : entry),
  );
  return new TextEncoder().encode(`${text}\n`);
}

async function changes(
  manifest: Manifest,
  files: ModelFiles,
  config: Config,
  originals: Originals,
): Promise<Record<'body' | 'head', StoredTensors>> {
  const { method, layers } = taskOptions[manifest.task].parse(manifest.options);
  const kind = methodNamed(method).adapter;
  if (!kind) return { body: {}, head: {} };
  if (kind !== 'full') {
    const adapter = await readSavedAdapter(config, files);
    return { body: await mergedTensors(originals, adapter), head: adapter.head };
  }
  const saved = await readSavedTensors(files, TUNED_FILE);
  const tuned = tunedTensors(config, layers).map(
    ({ name, shape }) => [name, { shape, values: saved.take(name, shape) }] as const,
  );
  return { body: Object.fromEntries(tuned), head: {} };
}

/** Under a head, Transformers expects the body's names to have its prefix. A pooler is in the body. */
function withHead(tensors: StoredTensors, head: StoredTensors, prefix: string): StoredTensors {
  const isBare = !Object.keys(tensors).some((key) => key.startsWith(prefix));
  return Object.fromEntries([
    ...Object.entries(tensors).map(
      ([key, tensor]) => [isBare ? prefix + key : key, tensor] as const,
    ),
    ...Object.entries(head).map(
      ([key, tensor]) => [key.startsWith('pooler.') ? prefix + key : key, tensor] as const,
    ),
  ]);
}

function classifierSettings({ labels, multiLabel }: Manifest): Record<string, unknown> {
  return {
    // The base's class no longer describes the weights, and Transformers needs none.
    architectures: undefined,
    num_labels: undefined,
    id2label: Object.fromEntries(labels.entries()),
    label2id: Object.fromEntries(labels.map((label, i) => [label, i])),
    problem_type: `${multiLabel ? 'multi' : 'single'}_label_classification`,
  };
}
