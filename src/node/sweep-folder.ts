/** A sweep on disk. Its tables and page are written again after every trial. */
import { mkdir, readdir, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isUserError, UserError } from '../errors.ts';
import { jsonBytes, parseJson } from '../json.ts';
import { sweepPage } from '../sweep/page.ts';
import { readSweep, type Sweep } from '../sweep/record.ts';
import { settingRows, toCsv, trialRows } from '../sweep/rows.ts';
import type { SweepStore } from '../sweep/store.ts';
import type { Trained } from '../tasks/rescore.ts';
import type { Run } from '../tasks/types.ts';
import {
  checkWritable,
  explainingRefusal,
  PART_SUFFIX,
  readTextIfPresent,
  removePartsIn,
  statIfPresent,
  writeWhole,
} from './files.ts';
import { FolderLock, isLock } from './folder-lock.ts';
import { readModel, saveModel } from './saved-model.ts';
import { SWEEP_FILE } from './wrong-folder.ts';

export class SweepFolder implements SweepStore {
  readonly page: string;
  readonly best: string;
  private readonly record: string;
  private lock?: FolderLock;

  constructor(readonly path: string) {
    this.page = join(path, 'report.html');
    this.best = join(path, 'best');
    this.record = join(path, SWEEP_FILE);
  }

  /** Two sweeps in one folder would report each other's models as their own. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    const { path } = this;
    await this.read();
    const made = await explainingRefusal('write', path, () => mkdir(path, { recursive: true }));
    const lock = new FolderLock(path);
    try {
      await explainingRefusal('write', path, () => lock.take());
      this.lock = lock;
      await removePartsIn(path);
      return await work();
    } finally {
      if (this.lock === lock) this.lock = undefined;
      lock.release();
      // It is refused unless the folder is still empty.
      if (made) await rmdir(path).catch(() => {});
    }
  }

  /** Refuses a place that holds anything but a sweep. */
  async read(): Promise<Sweep | undefined> {
    const { path, record } = this;
    await checkWritable(path);
    const text = await explainingRefusal('read', record, () => readTextIfPresent(record));
    if (text !== undefined) return readSweep(parseJson(text), record);
    const found = await statIfPresent(path);
    if (!found) return undefined;
    // A sweep that was killed in its first write leaves only parts and its lock.
    const isFree =
      found.isDirectory() &&
      (await readdir(path)).every((name) => name.endsWith(PART_SUFFIX) || isLock(name));
    if (isFree) return undefined;
    throw new UserError(
      `${path} is already there and is not a sweep; choose a new or empty folder.`,
    );
  }

  write(sweep: Sweep): Promise<void> {
    return explainingRefusal('write', this.path, async () => {
      await this.lock?.check();
      const settings = settingRows(sweep);
      await mkdir(this.path, { recursive: true });
      await writeWhole(
        [this.record, jsonBytes(sweep)],
        [join(this.path, 'settings.json'), jsonBytes(settings)],
        [join(this.path, 'settings.csv'), await toCsv(settings)],
        [join(this.path, 'trials.csv'), await toCsv(trialRows(sweep))],
        [this.page, sweepPage(sweep)],
      );
    });
  }

  async findModel(trial: number): Promise<Trained | undefined> {
    try {
      return { files: await readModel(this.modelPath(trial)) };
    } catch (error) {
      if (isUserError(error)) return undefined;
      throw error;
    }
  }

  async keepModel(trial: number, { files }: Run): Promise<void> {
    // A kill may have left some of an earlier attempt.
    await this.dropModel(trial);
    await saveModel(files, this.modelPath(trial));
  }

  async dropModel(trial: number): Promise<void> {
    await this.lock?.check();
    await rm(this.modelPath(trial), { recursive: true, force: true });
  }

  async keepBest({ files }: Run): Promise<void> {
    await this.lock?.check();
    await saveModel(files, this.best, { overwrite: true });
  }

  private modelPath(trial: number): string {
    return join(this.path, 'leaders', `trial-${trial}`);
  }
}
