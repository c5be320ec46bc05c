/** The library's public names. They work in a browser's worker and in Node alike. */
export type { Columns, Document } from './data/document.ts';
export { joinNotes, type History, type HistoryNote } from './data/history.ts';
export { ColumnError, openData, type DataFile, type DataSet } from './data/read.ts';
export { UserError, isUserError } from './errors.ts';
export { DEFAULT_CHECKPOINT, type CheckpointSource } from './model/source.ts';
export { loadTokenizer } from './model/tokenizer.ts';
export { PhraseBank, type PhraseDecision } from './phrases/bank.ts';
export {
  categorisePhrases,
  comparePhraseClassifiers,
  type ClassifierRow,
} from './phrases/classifiers/compare.ts';
export { PHRASE_CLASSIFIERS, type PhraseClassifier } from './phrases/classifiers/methods.ts';
export { PhraseReview, type Proposal, type Round } from './phrases/review.ts';
export { surveyPhrases, type Survey } from './phrases/survey.ts';
export type { Axes, Budget } from './sweep/axes.ts';
export { sweepPage } from './sweep/page.ts';
export { planSweep, type SweepPlan, type SweepRequest } from './sweep/plan.ts';
export type { Setting, Sweep, Trial, TrialResult } from './sweep/record.ts';
export { runOfTrial, runSweep, type SweepMonitor } from './sweep/run.ts';
export { standingsOf, type Standing } from './sweep/standings.ts';
export type { SweepStore } from './sweep/store.ts';
export { measureTransfer, type Transfer, type TransferRequest } from './sweep/transfer.ts';
export { unzipModel, zipModel } from './tasks/archive.ts';
export type {
  ClassPrediction,
  ClassTask,
  Comparison,
  CurvePoint,
  Evidence,
  LengthBand,
  Passage,
  PastCase,
  Reading,
  Shortcut,
} from './tasks/classify/types.ts';
export { Engine, type EngineHost, type Model } from './tasks/engine.ts';
export type { Generated, GenerateOptions } from './tasks/generate.ts';
export { exportMerged } from './tasks/exchange/export-merged.ts';
export { exportPeft } from './tasks/exchange/export.ts';
export type { ImportOptions } from './tasks/exchange/import-options.ts';
export { importPeft } from './tasks/exchange/import.ts';
export { taskOptions, type TaskName } from './tasks/options.ts';
export type { PretrainOptions } from './tasks/pretrain/options.ts';
export { pretrain } from './tasks/pretrain/pretrain.ts';
export type { Notes, Pretrained, PretrainReport } from './tasks/pretrain/types.ts';
export { predictionRows } from './tasks/rows.ts';
export type { RunState } from './tasks/run-state.ts';
export type * from './tasks/types.ts';
export type { DeviceInfo, DeviceOptions, Precision, Recovery } from './tensor/options.ts';
export type { Encoding, Tokenizer } from './text/tokenizer.ts';
export type { ClassScores, Interval, LabelScores } from './train/metrics.ts';
