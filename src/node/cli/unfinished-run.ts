/** The file beside `--out` in which a training command keeps its state, until the model is saved. */
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { UserError } from '../../errors.ts';
import type { RunState } from '../../tasks/run-state.ts';
import { explainingRefusal, removeParts, statIfPresent, writeWhole } from '../files.ts';
import { say } from './terminal.ts';

export class UnfinishedRun {
  private readonly path: string;
  private hasFailed = false;

  constructor(private readonly out: string) {
    this.path = `${resolve(out)}.unfinished`;
  }

  /** The state to go on from, if there is one and it is wanted. */
  async find(resume = false): Promise<RunState | undefined> {
    await removeParts(this.path);
    if (!(await statIfPresent(this.path))) {
      if (resume) say(`No unfinished run was found for ${this.out}, so this one starts afresh.`);
      return undefined;
    }
    if (!resume) {
      say(`An earlier run for ${this.out} did not finish. Without --resume, this one replaces it.`);
      return undefined;
    }
    const bytes = await explainingRefusal('read', this.path, () => readFile(this.path));
    try {
      return deserialize(bytes) as RunState;
    } catch (cause) {
      throw new UserError(`${this.path} is damaged; train again without --resume.`, { cause });
    }
  }

  /** A failure costs only the chance to resume, so training goes on. */
  readonly keep = async (state: RunState): Promise<void> => {
    try {
      await mkdir(dirname(this.path), { recursive: true });
      await writeWhole([this.path, serialize(state)]);
    } catch {
      if (!this.hasFailed) say(`Cannot write ${this.path}, so this run may not be resumable.`);
      this.hasFailed = true;
    }
  };

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
