/** The shapes that are stored. Changing one needs a new database version. */
import type { AnnotationCounts, Annotations } from '../data/annotations/types.ts';
import type { Columns, Document } from '../data/document.ts';
import type { SkippedRow } from '../data/read.ts';
import type { Summary } from '../data/summary.ts';
import type { Filter } from '../labelling/filter.ts';
import type { Mode } from '../labelling/queue.ts';
import type { Scheme } from '../labelling/scheme.ts';
import type { ComputerReport } from '../plan/report.ts';
import type { Rules } from '../referrals/options.ts';
import type { Referral, ReferralColumns } from '../referrals/referral.ts';
import type { CaseloadSummary } from '../referrals/summary.ts';
import type { Decision } from '../review/suspects.ts';
import type { TaskName } from '../tasks/options.ts';
import type { Axes, Budget } from '../sweep/axes.ts';
import type { Sweep } from '../sweep/record.ts';
import type { Trained } from '../tasks/rescore.ts';
import type { RunState } from '../tasks/run-state.ts';
import type { ClassPrediction } from '../tasks/classify/types.ts';
import type { Findings, ModelSummary } from '../tasks/types.ts';

export interface ProjectInfo {
  readonly id: string;
  readonly name: string;
  readonly created: number;
  readonly demo: boolean;
  /** False for a project that lives in its tab's memory alone. */
  readonly stored: boolean;
}

export interface ProjectHead extends ProjectInfo {
  readonly changed: number;
  /** Counts the writes, so that a tab can tell that its copy is out of date. */
  readonly revision: number;
  /** Names the opening that made the last write. */
  readonly writer?: string;
}

/** A project's records by kind. Keys sort as numbers or as strings. */
export interface ProjectRecords {
  /** Each file or folder that was read, in order. */
  sources: { key: number; value: Source };
  /** As they were read, in pages, each under the position of its first note. */
  documents: { key: number; value: StoredNote[] };
  /** By position. Each replaces the marking that its note came with. */
  markings: { key: number; value: Marking };
  labelling: { key: 'record'; value: LabellingRecord };
  /** Under the hash of a base model and a note's position, as in `HASH/12`. */
  embeddings: { key: string; value: Float32Array };
  runs: { key: string; value: SavedRun };
  findings: { key: string; value: Findings };
  /** By position: what the user made of a label that a model disputed. */
  decisions: { key: number; value: Decision };
  /** In pages, each under the case number of its first. They are updated or emptied, and keep their places. */
  referrals: { key: number; value: StoredReferral[] };
  /** The table of referrals that was read last. */
  referralSource: { key: 0; value: ReferralSource };
  /** By case number. */
  verdicts: { key: number; value: Verdict };
  /** By run: its answers for the triage queue, and where its training cases lie on the map. */
  suggestions: { key: string; value: ReadonlyMap<number, Suggestion> };
  maps: { key: string; value: Float32Array };
  /** The run under way, until its model is stored: what it was asked, and how far it has got. */
  runRequest: { key: 0; value: RunRequest };
  runState: { key: 0; value: RunState };
  sweep: { key: 0; value: SweepRecord };
  /** The labels and options that the sweep began with, and the models of its leading trials by their ids. */
  sweepNotes: { key: 0; value: RunRequest };
  sweepModels: { key: number; value: Trained };
  /** What features keep, each under its own name and version: see `part.ts`. */
  parts: { key: string; value: { readonly version: number; readonly value: unknown } };
  partCaches: { key: string; value: { readonly value: unknown } };
  settings: { key: keyof ProjectSettings; value: ProjectSettings[keyof ProjectSettings] };
}

export type Kind = keyof ProjectRecords;

/** Kinds that can be worked out again. They stay out of a project file. */
export const CACHES = [
  'embeddings',
  'suggestions',
  'maps',
  'runRequest',
  'runState',
  'sweepNotes',
  'sweepModels',
  'partCaches',
] as const satisfies readonly Kind[];

/** Each of these needs a shape in `app/project/file/records.ts`. */
export type FiledKind = Exclude<Kind, (typeof CACHES)[number]>;

export interface StoredNote extends Document {
  readonly test: boolean;
}

/** All that a user can change of a note. */
export type Marking = Pick<Document, 'label' | 'labels'> & Annotations;

/**
 * A triage case has a number: the position of a note that is a history by itself, or that of a
 * referral counted from here. Runs and verdicts name cases by it.
 */
export const FIRST_REFERRAL = 1_000_000;

export interface StoredReferral extends Referral {
  readonly test: boolean;
  /** It has been emptied, and only keeps the numbers of later cases as they are. */
  readonly removed?: true;
}

export interface ReferralSource extends Pick<Source, 'name' | 'warnings' | 'skippedRows'> {
  readonly columns: ReferralColumns;
}

export interface Suggestion extends Omit<ClassPrediction, 'evidence' | 'passages' | 'embedding'> {
  /** The size of the history that was answered. Notes are only added, so any change alters it. */
  readonly characters: number;
}

/** A clinician's decision, with what the model had said, which must outlast the run. */
export interface Verdict {
  /** Absent for a service that is none of the model's teams. */
  readonly team?: string;
  readonly reason?: string;
  readonly time: number;
  /** Absent where there were no notes to read. */
  readonly suggested?: {
    readonly run: string;
    readonly team: string;
    readonly probability: number;
    readonly plausible: readonly string[];
    readonly review: boolean;
  };
}

export interface LabellingRecord {
  scheme: Scheme;
  mode: Mode;
  filter: Filter;
  /** Positions. */
  skipped: readonly number[];
}

export interface Source extends Origin {
  readonly documents: number;
  readonly skipped: number;
  /** No more than a list can show. */
  readonly skippedRows: readonly SkippedRow[];
}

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
  readonly task: TaskName;
  /** What a run would learn from and be scored on. */
  readonly training: {
    readonly noun: 'note' | 'referral';
    readonly labels: number;
    readonly train: number;
    readonly test: number;
    /** For concepts: notes that join the training ones as the lexicon marked them. */
    readonly unchecked?: number;
    /** The task's options that do not bear on notes of this kind. */
    readonly idleOptions?: readonly string[];
  };
  /** Of a triage project that has a table of them. */
  readonly referrals?: ReferralSummary;
  readonly labels: number;
  /** The size of the test set, and how much of it has a label. */
  readonly test: { readonly notes: number; readonly labelled: number };
  readonly commonestLabels: Summary['labels'];
  /** How many texts have more than one label. */
  readonly conflicts: number;
  readonly annotations: AnnotationCounts;
  readonly skipped: number;
  /** The length of each list. */
  readonly lists: Readonly<Record<ListName, number>>;
}

export interface ReferralSummary extends CaseloadSummary, Pick<ReferralSource, 'name' | 'columns'> {
  /** How many can be learned from or scored on, the commonest first. */
  readonly teams: Summary['labels'];
}

/** Also the length of the longest list, since browsers limit how tall an element may be. */
export const MAX_DOCUMENTS = 100_000;

/** The page asks for this many rows of a list at a time. */
export const LIST_PAGE = 200;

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
  /** The SHA-256 of the weights. */
  readonly hash: string;
  /** Each file's size in bytes. */
  readonly files: Readonly<Record<string, number>>;
  readonly saved: number;
  /** The ids of the projects on whose notes it was pre-trained. Deleting any of them deletes it. */
  readonly learnedFrom?: readonly string[];
}

/** A trained model, as the zip that the command line reads too. */
export interface PackedModel<Name extends TaskName = TaskName> {
  readonly summary: ModelSummary<Name>;
  readonly archive: Blob;
  readonly contents: readonly { readonly file: string; readonly size: number }[];
}

export interface SavedRun<Name extends TaskName = TaskName> extends PackedModel<Name> {
  readonly id: string;
  readonly name: string;
  readonly created: number;
  /** The name of the data file that it was trained on, or of the zip that it was opened from. */
  readonly source: string;
  readonly demo: boolean;
}

export interface RunRequest extends Pick<Origin, 'name' | 'demo' | 'columns'> {
  /** Absent for `classify`. */
  readonly task?: TaskName;
  readonly options: Record<string, unknown>;
  /** With their labels of that time. Each has its position for an id, and is stored without its text. */
  readonly documents: readonly Document[];
}

export interface SweepRecord {
  readonly axes: Axes;
  readonly options: Record<string, unknown>;
  readonly budget: Budget;
  readonly sweep: Sweep;
}

export interface ProjectSettings {
  /** The options that the user changed from their defaults. */
  options: Record<string, unknown>;
  /** The id of the chosen run. */
  run: string;
  /** What its runs learn. Absent for `classify`. */
  task: TaskName;
  /** Those that the user changed from their defaults. */
  referralRules: Partial<Rules>;
  /** The phrases that triage runs leave out. */
  mask: string[];
}

/** Those of the computer, which every project shares. */
export interface Settings {
  /** What "Test this computer" last found. */
  computer: ComputerReport;
}
