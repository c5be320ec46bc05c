import { z } from 'zod';
import { namedFileOption } from '../../file-options.ts';
import { methodOption, METHODS, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';
import { ANSWERING_CHECKPOINT } from '../qa/options.ts';
import { PACK_NAMES } from './packs.ts';

const FEATURE_METHODS = {
  setfit: {
    title: 'SetFit',
    description: 'Learns, for each feature, which wordings mean which class. The usual choice.',
    needsBase: true,
    options: [],
  },
  nearest: {
    title: 'Nearest phrase',
    description: "Takes the class of the pack's most similar phrase. It learns nothing.",
    needsBase: true,
    options: [],
  },
  lora: {
    ...METHODS.lora,
    description: 'SetFit, after teaching the model where answers are. It needs marked answers.',
  },
} as const satisfies Methods;

export const USUAL_THRESHOLDS = { answerThreshold: 0.1, classThreshold: 0.7 };

const { shape } = trainingOptions;
const threshold = z.number().min(0).max(1);

export const featuresOptions = trainingOptions.extend({
  model: z
    .string()
    .min(1)
    .default(ANSWERING_CHECKPOINT)
    .meta({ ...shape.model.meta() }),
  method: methodOption(FEATURE_METHODS),
  shots: shape.shots.meta({
    title: 'Reports to learn from',
    description: "Train on only this many reports. With 0, the pack's phrases are all it learns.",
  }),
  window: z.int().min(16).max(8192).default(128).meta({
    title: 'Window',
    needs: 'base',
    description: "The most tokens of a passage that are read, with the question's.",
  }),
  pack: namedFileOption(PACK_NAMES, {
    title: 'Pack',
    description: 'The features to look for.',
  }),
  feature: z.record(z.string(), z.string().min(1)).optional().meta({
    title: 'Column for a feature',
    description: "The column of a feature's classes, where it is not named as the feature is.",
  }),
  answerThreshold: threshold.default(USUAL_THRESHOLDS.answerThreshold).meta({
    title: 'Least answer score',
    description: 'An answer with a lower score counts as none.',
  }),
  classThreshold: threshold.default(USUAL_THRESHOLDS.classThreshold).meta({
    title: 'Least class score',
    description: 'So does one whose class has a lower score.',
  }),
});

export type FeaturesOptions = z.output<typeof featuresOptions>;
