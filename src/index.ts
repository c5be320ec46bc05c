/** The library's public names. They work in a browser's worker and in Node alike. */
export type { Columns, Document } from './data/document.ts';
export { ColumnError, openData, type DataFile, type DataSet } from './data/read.ts';
export { UserError, isUserError } from './errors.ts';
export { DEFAULT_CHECKPOINT, type CheckpointSource } from './model/source.ts';
export { loadTokenizer } from './model/tokenizer.ts';
export { unzipModel, zipModel } from './tasks/archive.ts';
export { Engine, type EngineHost, type Model } from './tasks/engine.ts';
export { taskOptions, type TaskName } from './tasks/options.ts';
export type { RunState } from './tasks/run-state.ts';
export type * from './tasks/types.ts';
export type { DeviceInfo, DeviceOptions, Precision } from './tensor/options.ts';
export type { Encoding, Tokenizer } from './text/tokenizer.ts';
export type { ClassScores, Interval, LabelScores } from './train/metrics.ts';
