/** The files of a features model: the pack as it was, and each classifier's weights. */
import { z } from 'zod';
import { jsonBytes } from '../../json.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { HEAD_FILE } from '../archive.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import type { Reader } from '../qa/passages.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { ModelFiles } from '../types.ts';
import { nearestPhrase, phraseEncoder, restoreSetFit, type Classifier } from './classifier.ts';
import { FEATURES_FILE } from './description.ts';
import { packExamples } from './examples.ts';
import type { FeatureColumns } from './labels.ts';
import { packSchema, type Pack } from './pack.ts';

export interface Parts {
  readonly pack: Pack;
  /** As they were named for training. */
  readonly columns: FeatureColumns;
  /** By the feature's name. */
  readonly classifiers: ReadonlyMap<string, Classifier>;
}

const fileSchema = z.object({ pack: packSchema, columns: z.record(z.string(), z.string()) });

/** No feature's name has a capital, so these keys are free. */
const READER = 'Reader';

export async function saveParts(
  { pack, columns, classifiers }: Parts,
  reader: Reader,
): Promise<ModelFiles> {
  const { weight, bias } = await reader.head.values();
  const tensors: StoredTensors = {
    [`${READER}.weight`]: { shape: [2, weight.length / 2], values: weight },
    [`${READER}.bias`]: { shape: [2], values: bias },
  };
  for (const [name, classifier] of classifiers) {
    for (const [key, tensor] of Object.entries(await classifier.stored())) {
      tensors[`${name}.${key}`] = tensor;
    }
  }
  return { [FEATURES_FILE]: jsonBytes({ pack, columns }), [HEAD_FILE]: writeSafetensors(tensors) };
}

export async function restoreParts(
  files: ModelFiles,
  checkpoint: Checkpoint,
  method: string,
): Promise<Parts & { readonly head: LinearHead }> {
  const saved = fileSchema.safeParse(readJsonFile(files, FEATURES_FILE)).data;
  if (!saved) throw damagedError(FEATURES_FILE);
  const tensors = await readSavedTensors(files, HEAD_FILE);
  const head = {
    weight: tensors.take(`${READER}.weight`, [2, checkpoint.config.width]),
    bias: tensors.take(`${READER}.bias`, [2]),
  };
  const base = phraseEncoder(checkpoint);
  const classifiers = new Map<string, Classifier>();
  try {
    for (const feature of saved.pack.features.filter(({ classes }) => classes.length > 0)) {
      const { name, classes } = feature;
      classifiers.set(
        name,
        method === 'nearest'
          ? await nearestPhrase(base, packExamples(feature), classes.length + 1)
          : restoreSetFit(base, classes.length + 1, (key, shape) =>
              tensors.take(`${name}.${key}`, shape),
            ),
      );
    }
  } catch (error) {
    classifiers.forEach((classifier) => classifier.dispose());
    throw error;
  }
  return { ...saved, classifiers, head };
}
