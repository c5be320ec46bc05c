/** The shapes that are stored. Changing one needs a new database version. */
import type { Columns, Document } from '../data/document.ts';
import type { ModelSummary } from '../tasks/types.ts';

export interface DataSummary {
  /** The name of the file that the documents came from. */
  readonly name: string;
  readonly demo: boolean;
  readonly columns: Columns;
  readonly documents: number;
  readonly unlabelled: number;
  /** Commonest first. */
  readonly labels: readonly { readonly label: string; readonly count: number }[];
  readonly words: { readonly least: number; readonly median: number; readonly most: number };
  /** Each reason for skipping, with the rows that it applied to. */
  readonly skipped: readonly { readonly reason: string; readonly rows: readonly number[] }[];
  readonly warnings: readonly string[];
  /** The openings of the first few documents. */
  readonly preview: readonly Document[];
}

export interface CheckpointManifest {
  readonly name: string;
  /** The SHA-256 of the weights file. */
  readonly hash: string;
  /** Each file's size in bytes. */
  readonly files: Readonly<Record<string, number>>;
  readonly saved: number;
}

/** A trained model, as the zip that the command line reads too. */
export interface PackedModel {
  readonly summary: ModelSummary;
  readonly archive: Blob;
  readonly contents: readonly { readonly file: string; readonly size: number }[];
}

export interface SavedRun extends PackedModel {
  readonly id: string;
  readonly created: number;
  /** The name of the data file that it was trained on, or of the zip that it was opened from. */
  readonly source: string;
  readonly demo: boolean;
}

export interface Settings {
  /** The options that the user changed from their defaults. */
  options: Record<string, unknown>;
  /** The id of the chosen run. */
  run: string;
}
