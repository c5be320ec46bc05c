import type { Trained } from '../tasks/rescore.ts';
import type { Run } from '../tasks/types.ts';
import type { Sweep } from './record.ts';

/** Where a host keeps a sweep: a folder, or a project. Models go by their trials' ids. */
export interface SweepStore {
  /** Runs `work` with the store to itself, or refuses. */
  hold?<T>(work: () => Promise<T>): Promise<T>;
  read(): Promise<Sweep | undefined>;
  write(sweep: Sweep): Promise<void>;
  findModel(trial: number): Promise<Trained | undefined>;
  keepModel(trial: number, run: Run): Promise<void>;
  dropModel(trial: number): Promise<void>;
  /** Is given the winner's model, with its test scores. */
  keepBest?(run: Run): Promise<void>;
}
