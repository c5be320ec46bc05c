/**
 * What crosses between the page and the engine worker, besides stored records. Comlink keeps only
 * an error's name and message, so those two carry everything that the page needs of a failure.
 */
import type { Progress } from '../../tasks/types.ts';

export interface JobProgress {
  readonly stage:
    | Progress['stage']
    | 'downloading'
    | 'checking'
    | 'importing'
    | 'lexicon'
    | 'saving'
    | 'exporting'
    | 'unpacking'
    | 'keying'
    | 'testing'
    | 'mapping'
    | 'sweeping'
    | 'paused'
    | 'answering';
  /** Of the download, or else of the whole job. Absent where the end is unknown. */
  readonly fraction?: number;
  /** How many documents have been imported. */
  readonly count?: number;
  readonly loss?: Progress['loss'];
  readonly score?: Progress['score'];
  readonly warmUp?: Progress['warmUp'];
}

export type Report = (progress: JobProgress) => void;

export interface JobMonitor {
  readonly onProgress: (progress: JobProgress) => void;
  readonly signal: AbortSignal;
}

export interface Written {
  readonly blob: Blob;
  /** What the format could not hold. */
  readonly warnings: readonly string[];
}

export interface Estimate {
  /** Absent on a software adapter, which is too slow to time. Null for a task that has no estimate. */
  readonly seconds?: number | null;
  /** The chosen base model's size is unknown, so the default one stood in for it. */
  readonly standIn: boolean;
}

export interface BaseStatus {
  readonly state: 'stored' | 'available' | 'missing';
  /** Why it is missing. */
  readonly reason?: string;
}

/** A base model is neither stored nor on offer, so the page asks for its folder. */
export class MissingBaseError extends Error {
  override readonly name = 'MissingBaseError';
}

export function isMissingBase(error: unknown): error is MissingBaseError {
  return error instanceof Error && error.name === 'MissingBaseError';
}
