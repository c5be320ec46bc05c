/** A classifier's parts as the files of a saved model, and back. */
import type { Encoder } from '../../model/encoder.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import { hasSequenceHead } from '../exchange/sequence-head.ts';
import { sequenceReader } from '../exchange/sequence-reader.ts';
import type { Labelling } from './types.ts';
import type { Saved } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import type { ClassifyOptions } from './options.ts';
import { meanReader } from './reader.ts';
import { restoreShared, saveShared, stored, type SharedParts } from './shared-parts.ts';
import { TemplateReader } from './template/reader.ts';
import type { Transformer } from './transformer.ts';

export interface Parts extends SharedParts, Labelling {
  /** Absent for the baseline method. */
  readonly transformer?: Transformer;
}

export async function saveParts(parts: Parts): Promise<ModelFiles> {
  const { transformer } = parts;
  const tensors: StoredTensors = { ...(await transformer?.reader.stored?.()) };
  if (transformer) {
    const { weight, bias } = transformer.head;
    tensors['classifier.weight'] = stored(weight, [bias.length, weight.length / bias.length]);
    tensors['classifier.bias'] = stored(bias);
  }
  return saveShared(parts, tensors);
}

export async function restoreParts(
  files: ModelFiles,
  model: Saved,
  { method, window }: ClassifyOptions,
  encoder: Encoder | undefined,
): Promise<Parts> {
  const { labels, multiLabel } = model;
  const { saved, ...shared } = await restoreShared(files, model, encoder);
  const common = { labels, multiLabel, ...shared };
  if (!encoder) return common;

  const head = {
    weight: saved.take('classifier.weight', [labels.length, encoder.checkpoint.config.width]),
    bias: saved.take('classifier.bias', [labels.length]),
  };
  if (hasSequenceHead(files)) {
    const imported = await sequenceReader(encoder, window, files, labels);
    return { ...common, transformer: { reader: imported, head } };
  }
  const reader =
    method === 'template'
      ? await TemplateReader.restore(encoder.checkpoint, window, saved)
      : meanReader(encoder, window);
  return { ...common, transformer: { reader, head } };
}
