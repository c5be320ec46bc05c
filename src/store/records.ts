/** The shapes that are stored. Changing one needs a new database version. */
import type { AnnotationCounts } from '../data/annotations/types.ts';
import type { Columns } from '../data/document.ts';
import type { Summary } from '../data/summary.ts';
import type { ComputerReport } from '../plan/report.ts';
import type { ModelSummary } from '../tasks/types.ts';

/** Where the documents came from, and how they were read. */
export interface Origin {
  /** Of the file or the folder. */
  readonly name: string;
  readonly demo: boolean;
  readonly format: string;
  readonly columns: Columns;
  readonly warnings: readonly string[];
}

/** The page holds this whole, so nothing in it grows with the number of documents. */
export interface DataSummary
  extends Origin, Pick<Summary, 'documents' | 'unlabelled' | 'patients' | 'words' | 'duplicates'> {
  readonly labels: number;
  readonly commonestLabels: Summary['labels'];
  /** How many texts have more than one label. */
  readonly conflicts: number;
  readonly annotations: AnnotationCounts;
  readonly skipped: number;
  /** The length of each list. */
  readonly lists: Readonly<Record<ListName, number>>;
}

export type ListName = 'all' | 'duplicates' | 'conflicts' | 'skipped';

/** A line of a list, small however long its document is. */
export interface ListRow {
  /** A document's id, or the place of a skipped row. */
  readonly name: string;
  /** A document's opening, or the reason for skipping. */
  readonly text: string;
  readonly label?: string;
  /** The document's position among all of them. A skipped row has none. */
  readonly position?: number;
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
  /** What "Test this computer" last found. */
  computer: ComputerReport;
}
