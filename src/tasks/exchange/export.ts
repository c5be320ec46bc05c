/** A trained model for use in Python. Safe to import without TensorFlow.js. */
import { UserError } from '../../errors.ts';
import { jsonBytes } from '../../json.ts';
import { writeSafetensors } from '../../model/safetensors.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE, CARD_FILE, HEAD_FILE } from '../archive.ts';
import { descriptionOf } from '../descriptions.ts';
import { readManifest, requiredFile, type Manifest } from '../manifest.ts';
import { methodOf } from '../options.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { ModelFiles, ModelSummary } from '../types.ts';
import { exportedReadme } from './readme.ts';
import { CLASSIFIER_FILE, LABELS_FILE, type ExportFormat } from './recipe.ts';
import { hasSequenceHead } from './sequence-head.ts';

/** The adapter as a folder that PEFT loads, with the head and a README that says how to use them. */
export async function exportPeft(files: ModelFiles): Promise<ModelFiles> {
  const manifest = readManifest(files);
  refuseUnexportable(manifest, 'peft');
  return {
    [ADAPTER_CONFIG_FILE]: requiredFile(files, ADAPTER_CONFIG_FILE),
    [ADAPTER_FILE]: requiredFile(files, ADAPTER_FILE),
    ...(await companionFiles(manifest, files, 'peft')),
  };
}

export function exportFormats({
  task,
  options,
}: Pick<ModelSummary, 'task' | 'options'>): ExportFormat[] {
  const { adapter } = methodOf(task, options);
  if (!adapter)
    return options.method === 'head' && descriptionOf(task).labelColumn ? ['merged'] : [];
  if (adapter === 'full') return ['merged'];
  return adapter === 'lora' || adapter === 'ia3' ? ['peft', 'merged'] : ['peft'];
}

export function refuseUnexportable(manifest: Manifest, format: ExportFormat): void {
  const formats = exportFormats(manifest);
  if (formats.includes(format)) return;
  const problem =
    format === 'peft' ? 'PEFT has no layout for' : 'There are no weights to merge from';
  const remedy = formats.length > 0 ? `export it as ${formats[0]}` : 'train with lora to export';
  throw new UserError(`${problem} the ${String(manifest.options.method)} method; ${remedy}.`);
}

/**
 * Says what a model's export lacks, if it will not give the model's answers.
 * @param unblend How the user trains with no blend, as in "give --blend never".
 */
export async function leftBehind(files: ModelFiles, unblend: string): Promise<string | undefined> {
  const manifest = readManifest(files);
  if (manifest.task !== 'classify') {
    return `The export holds only the adapted encoder; what makes it a ${manifest.task} model runs only in Bedside.`;
  }
  if (!(await linearHead(manifest, files))?.isBlended) return undefined;
  return `This model blends in the word-count baseline, which is not exported, so some answers in Python will differ; ${unblend} for the same ones.`;
}

/** What goes beside the weights, in either format. */
export async function companionFiles(
  manifest: Manifest,
  files: ModelFiles,
  format: ExportFormat,
): Promise<ModelFiles> {
  const head = await linearHead(manifest, files);
  const readme = exportedReadme(manifest, {
    format,
    head: head ? 'mean' : manifest.task === 'classify' ? 'sequence' : undefined,
    isBlended: head?.isBlended ?? false,
  });
  return {
    ...(head && { [CLASSIFIER_FILE]: head.bytes }),
    [LABELS_FILE]: jsonBytes(manifest.labels),
    [CARD_FILE]: new TextEncoder().encode(readme),
  };
}

/** With the calibration folded in or, where the baseline has a share, as "the transformer alone". */
async function linearHead(
  { task, labels }: Manifest,
  files: ModelFiles,
): Promise<{ bytes: Uint8Array; isBlended: boolean } | undefined> {
  if (task !== 'classify' || hasSequenceHead(files)) return undefined;
  const saved = await readSavedTensors(files, HEAD_FILE);
  const classes = labels.length;
  const shape = [classes, saved.all['classifier.weight']?.shape[1]];
  const [transformer, baseline] = saved.take('blend', [2]);
  const isBlended = baseline > 0;
  const multiplier = isBlended ? 1 : transformer;
  const offsets =
    'blend.offsets' in saved.all
      ? saved.take('blend.offsets', [2, classes]).subarray(isBlended ? classes : 0)
      : new Float32Array(classes);
  const weight = saved.take('classifier.weight', shape).map((value) => multiplier * value);
  const bias = saved
    .take('classifier.bias', [classes])
    .map((own, i) => multiplier * own + offsets[i]);
  const bytes = writeSafetensors({
    weight: { shape, values: weight },
    bias: { shape: [classes], values: bias },
  });
  return { bytes, isBlended };
}
