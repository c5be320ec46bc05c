/** What `import … from 'bedside'` gives to a page. TensorFlow.js stays in the worker. */
export type { Annotations, Question, Relation, Span } from '../data/annotations/types.ts';
export type { Columns, Document, ReadOptions } from '../data/document.ts';
export { joinNotes, type History, type HistoryNote } from '../data/history.ts';
export type { WholeData } from '../data/read-whole.ts';
export type { DataFile } from '../data/table.ts';
export { UserError, isUserError } from '../errors.ts';
export { DEFAULT_CHECKPOINT } from '../model/source.ts';
export { unzipModel, zipModel } from '../tasks/archive.ts';
export type { ClassPrediction, Evidence } from '../tasks/classify/types.ts';
export type { Generated, GenerateOptions } from '../tasks/generate.ts';
export { taskOptions, type TaskName } from '../tasks/options.ts';
export { predictionRows } from '../tasks/rows.ts';
export type { RunState } from '../tasks/run-state.ts';
export type {
  Evaluation,
  ModelFiles,
  ModelSummary,
  Prediction,
  PredictOptions,
  Progress,
  Run,
} from '../tasks/types.ts';
export type { DeviceInfo, DeviceOptions, Precision, Recovery } from '../tensor/options.ts';
export { openEngine } from './engine.ts';
export { readDocuments, readModel, type Place } from './files.ts';
export type { Engine, EngineOptions, Model, Monitor } from './types.ts';
