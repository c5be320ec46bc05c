import { classifyOptions } from './classify/options.ts';

/** Each task's options schema. This file is safe to import without TensorFlow.js. */
export const taskOptions = { classify: classifyOptions };

export type TaskName = keyof typeof taskOptions;
