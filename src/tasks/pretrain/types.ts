import type { Document } from '../../data/document.ts';
import type { Use } from '../../model/usual-precision.ts';
import type { DeviceInfo, Precision } from '../../tensor/options.ts';
import type { Point } from '../../train/loss-log.ts';
import type { Interval } from '../../train/metrics-intervals.ts';
import type { ModelFiles } from '../types.ts';
import type { PretrainSettings } from './options.ts';

/** An array, or a function that streams the same documents from the top at each call. */
export type Notes = readonly Document[] | (() => AsyncIterable<Document> | Iterable<Document>);

export interface CorpusCounts {
  readonly train: number;
  readonly heldOut: number;
  /** Notes left out because they repeat an earlier one. */
  readonly repeats: number;
}

/** The mean loss for a token, in nats, on the same tokens of the held-out notes. */
export interface HeldOutLoss {
  readonly before: number;
  readonly after: number;
  /** Of `before - after`, over patients. */
  readonly interval: Interval;
  readonly tokens: number;
}

/**
 * The length of int8's difference from f32, over the length of f32's answer: in reading, for a few
 * texts' mean states less their centre; in training, for the gradient of a new default adapter.
 */
export type Rounding = Readonly<Record<Use, number>>;

/** How a run went. It holds nothing of any note. */
export interface PretrainReport {
  readonly base: { readonly name: string; readonly hash: string; readonly precision: Precision };
  /** Those that the run read. */
  readonly options: Partial<PretrainSettings> & Pick<PretrainSettings, 'objective' | 'method'>;
  readonly language: 'masked' | 'next-token';
  /** Whether the base model had no language head, and so was given one. */
  readonly newHead: boolean;
  readonly counts: CorpusCounts;
  readonly steps: number;
  readonly losses: readonly Point[];
  /** Absent if there were too few notes to hold any out. */
  readonly heldOut?: HeldOutLoss;
  /** `out-of-time` if the time ran out before the rate had come down as planned. */
  readonly ending: 'finished' | 'stopped' | 'out-of-time';
  /** What `auto` runs the new weights in int8 for. Training includes reading. */
  readonly int8?: Use;
  /** What that was decided on. Absent on a GPU, and if the source had not passed the precision rule. */
  readonly rounding?: Readonly<Record<'source' | 'own', Rounding>>;
  readonly seconds: number;
  readonly device: DeviceInfo;
  readonly warnings: readonly string[];
}

export interface Pretrained {
  /** A Transformers checkpoint with its card. */
  readonly files: ModelFiles;
  readonly report: PretrainReport;
}
