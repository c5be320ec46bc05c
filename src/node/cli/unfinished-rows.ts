/**
 * The file beside `--out` in which `bedside predict` keeps its rows, until the output is whole. Its
 * first line says what the run was given, and each other line holds one batch.
 */
import { mkdir, open, rm, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { version } from '../../../package.json';
import { storableRow, type TableFormat } from '../../data/write-table.ts';
import { UserError } from '../../errors.ts';
import type { Row } from '../../tasks/description.ts';
import { explainingRefusal, removeParts, statIfPresent, writeWhole } from '../files.ts';
import { readOwnLines } from '../own-lines.ts';
import { say } from './terminal.ts';

const FORMAT_VERSION = 1;

const DIFFERENCES = {
  formatVersion: 'another version of Bedside',
  version: 'another version of Bedside',
  model: 'another model',
  options: 'other options',
  notes: 'other notes or columns',
} as const;

const headerSchema = z.looseObject({ formatVersion: z.int() });
const batchSchema = z.object({ batch: z.int(), rows: z.array(z.custom<Row>()) });

export class UnfinishedRows {
  private readonly path: string;
  private header = {};
  private format: TableFormat = 'jsonl';
  private isResumed = false;
  private earlier: AsyncGenerator<unknown, undefined> | undefined;
  private file: FileHandle | undefined;
  private batch = 0;

  constructor(
    private readonly out: string,
    private readonly resume: boolean,
    private readonly hashes: { readonly model: string; readonly options: string },
  ) {
    this.path = `${out}.unfinished`;
  }

  /** Refuses to resume a run that was given anything else. @param notes Their hash. */
  async begin(notes: string, format: TableFormat): Promise<void> {
    const { path, out, resume } = this;
    const header = { formatVersion: FORMAT_VERSION, version, ...this.hashes, notes };
    [this.header, this.format] = [header, format];
    await removeParts(path);
    if (!(await statIfPresent(path))) {
      if (resume) say(`No unfinished run was found for ${out}, so this one starts afresh.`);
      return;
    }
    if (!resume) {
      say(`An earlier run for ${out} did not finish. Without --resume, this one replaces it.`);
      return;
    }
    const lines = readOwnLines(path);
    const first = await explainingRefusal('read', path, () => lines.next());
    const stored = headerSchema.safeParse(first.value).data;
    if (!stored) throw new UserError(`${path} is damaged; predict again without --resume.`);
    for (const [key, other] of Object.entries(DIFFERENCES)) {
      if (stored[key] === header[key as keyof typeof header]) continue;
      throw new UserError(
        `The unfinished run for ${out} had ${other}; use the same, or leave --resume out to start afresh.`,
      );
    }
    say(`Going on with the unfinished run for ${out}.`);
    [this.earlier, this.isResumed] = [lines, true];
  }

  /** The next batch's rows, while the earlier run has any. A line that a kill cut off is passed over. */
  async next(): Promise<Row[] | undefined> {
    while (this.earlier) {
      const { value, done } = await this.earlier.next();
      if (done) this.earlier = undefined;
      const kept = batchSchema.safeParse(value).data;
      if (kept?.batch !== this.batch) continue;
      this.batch++;
      return kept.rows;
    }
    return undefined;
  }

  async keep(rows: Row[]): Promise<Row[]> {
    const stored = rows.map((row) => storableRow(row, this.format));
    await explainingRefusal('write', this.path, async () => {
      if (!this.file && !this.isResumed) {
        await mkdir(dirname(this.path), { recursive: true });
        await writeWhole([this.path, JSON.stringify(this.header)]);
      }
      this.file ??= await open(this.path, 'a');
      // The break comes first, to end whatever was cut off.
      await this.file.appendFile(`\n{"batch":${this.batch++},"rows":[${stored.join()}]}`);
    });
    return rows;
  }

  async close(): Promise<void> {
    await this.earlier?.return(undefined);
    await this.file?.close();
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
