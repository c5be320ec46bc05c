/** A trained model as a Transformers checkpoint, with its adapter folded in. */
import { tunedTensors } from '../../model/adapters/full.ts';
import { readConfigOf, type Config } from '../../model/config.ts';
import { Originals } from '../../model/originals.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import { WEIGHTS_FILE, type CheckpointSource } from '../../model/source.ts';
import { openWeights } from '../../model/weights-files.ts';
import { readSavedAdapter } from '../adapter-files.ts';
import { TUNED_FILE } from '../archive.ts';
import { descriptionOf } from '../descriptions.ts';
import { checkBase, readManifest, type Manifest } from '../manifest.ts';
import { methodNamed, taskOptions } from '../options.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { ModelFiles } from '../types.ts';
import { filesBesideWeights, withChanges, withHead } from './checkpoint-files.ts';
import { companionFiles, refuseUnexportable } from './export.ts';
import { mergedTensors } from './merge.ts';
import { hasSequenceHead } from './sequence-head.ts';

/** @param openBase Finds the base model, given the name that was saved. */
export async function exportMerged(
  files: ModelFiles,
  openBase: (name: string) => Promise<CheckpointSource>,
): Promise<ModelFiles> {
  const manifest = readManifest(files);
  refuseUnexportable(manifest, 'merged');
  const source = await openBase(manifest.bases[0].name);
  await checkBase(manifest.bases[0], source);
  const config = await readConfigOf(source);
  const { prefix } = config.architecture;
  const originals = new Originals(await openWeights(source), prefix);
  const { body, head } = await changes(manifest, files, config, originals);
  const tensors = await withChanges(originals, body);
  const isHeaded = hasSequenceHead(files);
  const settings = {
    model_type: config.type,
    // A head that came with the base model was not trained with these weights.
    ...(!descriptionOf(manifest.task).labelColumn && { architectures: undefined }),
    ...(isHeaded && classifierSettings(manifest)),
  };
  return {
    ...(await filesBesideWeights(source, settings)),
    [WEIGHTS_FILE]: writeSafetensors(isHeaded ? withHead(tensors, head, prefix) : tensors),
    ...(await companionFiles(manifest, files, 'merged')),
  };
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
