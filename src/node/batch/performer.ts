import type { Monitor } from '../../tasks/types.ts';
import type { NamedContent } from '../files.ts';

/** Does the parts of one kind of run. Anything but a `PartError` is the worker's fault, and stops it. */
export interface Performer {
  /** The files of the part's result. */
  perform(number: number, monitor: Monitor): Promise<NamedContent[]>;
  /** Writes the run's results from those of its parts. It may be repeated. */
  join(monitor: Monitor): Promise<void>;
}

/** A part that would fail on any worker. Its message quotes no note. */
export class PartError extends Error {}
