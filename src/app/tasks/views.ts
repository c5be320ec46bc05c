/** What a task brings to the Train, Results and Use screens. Each part has a plain default. */
import type { Component } from 'svelte';
import type { Document } from '../../data/document.ts';
import type { DataSummary, SavedRun } from '../../store/records.ts';
import type { TaskName, Tasks } from '../../tasks/descriptions.ts';
import type { Prediction } from '../../tasks/types.ts';
import type { Interval } from '../../train/metrics.ts';
import type { Screen } from '../route.svelte.ts';
import type { Typed } from '../use/answers-service.ts';

export interface TaskViews<Name extends TaskName> {
  readonly train?: Partial<TrainViews>;
  readonly results?: Partial<ResultsViews<Name>>;
  readonly use?: Partial<UseViews<Name>>;
}

export interface SummaryProps {
  summary: DataSummary;
}

export interface RunProps<Name extends TaskName = TaskName> {
  run: SavedRun<Name>;
}

export interface TrainViews {
  /** Whether the project has enough to learn from. */
  isReady(summary: DataSummary): boolean;
  /** What is missing, if it has not. */
  readonly NotReady: Component<SummaryProps>;
  /** The words of the headline over the Train button: what will be learned, and from what. */
  readonly Lesson: Component<SummaryProps>;
  /** A card of its own, ready or not. It may call `options.set` and `training.start`. */
  readonly Extra?: Component<SummaryProps>;
  /** Options that get no field under Advanced. */
  readonly apart: readonly string[];
}

export interface View<Name extends TaskName = TaskName> {
  /** In the address, after `#results/`. */
  readonly path: string;
  readonly title: string;
  readonly component: Component<RunProps<Name>>;
}

export interface Measure {
  readonly name: string;
  readonly meaning: string;
  readonly values: readonly { value?: number; interval?: Interval }[];
}

export interface ResultsViews<Name extends TaskName> {
  /** The top of the overview, for a run that has scores. */
  readonly Scores: Component<RunProps<Name>>;
  /** Between the overview and the comparison. */
  readonly views: readonly View<Name>[];
  /** The rows of a table with a column for each run. */
  measures(columns: readonly (Tasks[Name]['scores'] | undefined)[]): Measure[];
  /** A few words, for lists of runs. */
  brief(scores: Tasks[Name]['scores']): string;
  /** Which of two runs is better. */
  readonly Verdict?: Component<{ pair: readonly SavedRun[] }>;
  /** Where a run is put to work. */
  readonly next: { readonly title: string; readonly screen: Screen };
}

export interface AnswerProps<Name extends TaskName = TaskName> extends RunProps<Name> {
  /** In the Use screen's list. */
  index: number;
  document: Document;
  /** Absent until the note has been answered. */
  prediction?: Prediction<Name>;
  /** The labels that the project has for this very note, and whether they were given on this screen. */
  known?: readonly string[];
  isCorrected: boolean;
}

export interface UseViews<Name extends TaskName> {
  /** On the button that answers a typed note. */
  readonly action: string;
  /** Above the notes. It may call `asking.change`. */
  readonly Controls?: Component<RunProps<Name>>;
  /** Finds the marks in a typed note, for a model that needs some. It refuses with a `UserError`. */
  read?(text: string, run: SavedRun<Name>): Typed;
  /** Two cells of a grid: the note (see `use/note-card.svelte`), and the answer. */
  readonly Answer: Component<AnswerProps<Name>>;
}
