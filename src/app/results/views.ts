/** The sub-views of Results. A task brings its own, between the overview and the comparison. */
import type { Component } from 'svelte';
import type { SavedRun } from '../../store/records.ts';
import type { Comparison } from '../../tasks/classify/types.ts';
import type { Interval } from '../../train/metrics.ts';

export interface RunProps {
  run: SavedRun;
}

export interface View {
  /** In the address, after `#results/`. */
  readonly path: string;
  readonly title: string;
  readonly component: Component<RunProps>;
}

export interface Measure {
  readonly name: string;
  readonly meaning: string;
  readonly values: readonly { value?: number; interval?: Interval }[];
}

export interface TaskResults {
  /** The top of the overview, for a run that has scores. */
  readonly scores: Component<RunProps>;
  readonly views: readonly View[];
  /** The rows of a table with a column for each set of scores. */
  measures(columns: readonly (Comparison['model'] | undefined)[]): Measure[];
}
