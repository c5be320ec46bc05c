/**
 * A run on shared storage, which is the only record of it: Redis just deals out the work. A run has
 * parts, which are its shards or trials, numbered from 1, and then the join.
 */
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { version } from '../../../package.json';
import type { DataFile } from '../../data/table.ts';
import { UserError } from '../../errors.ts';
import { mapOptions, replaceFiles } from '../../file-options.ts';
import { jsonBytes, parseJson } from '../../json.ts';
import { piecesOf } from '../../kit/contents.ts';
import { dataSource } from '../data-file.ts';
import {
  explainingRefusal,
  readTextIfPresent,
  removeParts,
  removePartsIn,
  statIfPresent,
  writeWhole,
  writeWholeFolder,
  type NamedContent,
} from '../files.ts';
import {
  damagedError,
  FORMAT_VERSION,
  readManifest,
  type Manifest,
  type Particulars,
} from './manifest.ts';

export const JOIN = 'join';
export type Part = number | typeof JOIN;

const MANIFEST = 'batch.json';
const RECEIPT = 'receipt.json';

const receiptSchema = z.object({
  worker: z.string(),
  seconds: z.number(),
  finished: z.iso.datetime(),
});
const copySchema = z.object({ copy: z.int().min(0), name: z.string() });

export type Receipt = z.output<typeof receiptSchema>;

export interface RunState {
  readonly done: number[];
  readonly failed: Part[];
  /** What can be worked on now. The join waits for every other part. */
  readonly open: Part[];
  readonly isFinished: boolean;
}

export function nameOf(part: Part): string {
  return part === JOIN ? JOIN : String(part).padStart(6, '0');
}

export class RunFolder {
  private constructor(
    readonly path: string,
    readonly manifest: Manifest,
  ) {}

  /** It appears whole or not at all. @param inputs Yields the run's own files, and returns what it is. */
  static async create(
    path: string,
    { options, precision }: Pick<Manifest, 'options' | 'precision'>,
    inputs: AsyncGenerator<NamedContent, Particulars>,
  ): Promise<RunFolder> {
    const copies: DataFile[] = [];
    const stored = await replaceFiles(options, (file) => ({
      copy: copies.push(file) - 1,
      name: file.name,
    }));
    async function* files(): AsyncGenerator<NamedContent> {
      for (const [i, { blob }] of copies.entries()) yield [`files/${i}`, piecesOf(blob)];
      const own = yield* inputs;
      const header = { formatVersion: FORMAT_VERSION, id: randomUUID(), version };
      yield [MANIFEST, jsonBytes({ ...header, precision, options: stored, ...own })];
    }
    await removeParts(path);
    await explainingRefusal('write', path, () => writeWholeFolder(path, files(), true));
    return RunFolder.open(path);
  }

  static async open(path: string): Promise<RunFolder> {
    const file = join(path, MANIFEST);
    const text = await explainingRefusal('read', file, () => readTextIfPresent(file));
    if (text !== undefined) return new RunFolder(path, readManifest(parseJson(text), file));
    throw new UserError(
      `There is no batch run at ${path}; name the folder that "bedside batch submit" wrote.`,
    );
  }

  /** What a part of it is called. */
  get noun(): string {
    return this.manifest.kind === 'sweep' ? 'trial' : 'shard';
  }

  /** Where the join writes. */
  get results(): string {
    const { manifest } = this;
    return this.at(manifest.kind === 'sweep' ? 'sweep' : `results.${manifest.format}`);
  }

  /** The numbers of its shards or trials. */
  get numbers(): number[] {
    return this.manifest.sizes.map((_, i) => i + 1);
  }

  title(part: Part): string {
    return part === JOIN ? 'the join' : `${this.noun} ${part}`;
  }

  at(...names: string[]): string {
    return join(this.path, ...names);
  }

  resultOf(part: Part, ...names: string[]): string {
    return this.at('done', nameOf(part), ...names);
  }

  /** With their files opened. */
  options(): Promise<Record<string, unknown>> {
    return mapOptions(this.manifest.options, async (value) => {
      const file = copySchema.safeParse(value).data;
      return file
        ? { ...(await dataSource(this.at('files', String(file.copy)))), name: file.name }
        : value;
    });
  }

  async state(): Promise<RunState> {
    const [done, failed] = await Promise.all(['done', 'failed'].map((each) => this.list(each)));
    const isDone = (part: Part): boolean => done.has(nameOf(part));
    const hasFailed = (part: Part): boolean => failed.has(nameOf(part));
    const { numbers } = this;
    const left = (numbers.every(isDone) ? [JOIN as Part] : numbers).filter((part) => !isDone(part));
    return {
      done: numbers.filter(isDone),
      failed: left.filter(hasFailed),
      open: left.filter((part) => !hasFailed(part)),
      isFinished: left.length === 0,
    };
  }

  async isDone(part: Part): Promise<boolean> {
    return Boolean(await statIfPresent(this.resultOf(part, RECEIPT)));
  }

  /**
   * A folder cannot be renamed onto one that holds files, so the first result of a part stands.
   * @returns whether this was the first
   */
  async complete(part: Part, files: readonly NamedContent[], seconds: number): Promise<boolean> {
    const folder = this.resultOf(part);
    const worker = `${hostname()}:${process.pid}`;
    const receipt: Receipt = { worker, seconds, finished: new Date().toISOString() };
    const all: NamedContent[] = [...files, [RECEIPT, jsonBytes(receipt)]];
    try {
      await explainingRefusal('write', folder, () => writeWholeFolder(folder, all, true));
      return true;
    } catch (error) {
      if (await this.isDone(part)) return false;
      throw error;
    }
  }

  async hasResults(): Promise<boolean> {
    const { results } = this;
    return Boolean(await explainingRefusal('read', results, () => statIfPresent(results)));
  }

  /** Has the join done again, if its results have been moved or deleted. */
  async reopenIfResultsGone(): Promise<void> {
    // In this order, since a join under way writes its results before its receipt.
    if (!(await this.isDone(JOIN)) || (await this.hasResults())) return;
    await rm(this.resultOf(JOIN), { recursive: true, force: true });
  }

  /** For a finished run: removes what killed workers left half written. */
  async tidy(): Promise<void> {
    for (const folder of [this.path, this.at('done')]) await removePartsIn(folder);
  }

  receiptOf(part: Part): Promise<Receipt> {
    return this.readJson(this.resultOf(part, RECEIPT), receiptSchema);
  }

  /** @param reason Quotes no note. */
  fail(part: Part, reason: string): Promise<void> {
    const file = this.at('failed', nameOf(part));
    return explainingRefusal('write', file, async () => {
      await mkdir(this.at('failed'), { recursive: true });
      await writeWhole([file, reason]);
    });
  }

  async failureOf(part: Part): Promise<string> {
    return (await readTextIfPresent(this.at('failed', nameOf(part)))) ?? '';
  }

  forgetFailures(): Promise<void> {
    return rm(this.at('failed'), { recursive: true, force: true });
  }

  async readJson<T>(file: string, schema: z.ZodType<T>): Promise<T> {
    const text = await explainingRefusal('read', file, () => readFile(file, 'utf8'));
    const { data, error } = schema.safeParse(parseJson(text));
    if (error) throw damagedError(file);
    return data;
  }

  private list(name: string): Promise<Set<string>> {
    const folder = this.at(name);
    return explainingRefusal('read', folder, async () => {
      if (await statIfPresent(folder)) return new Set(await readdir(folder));
      // Storage that has been unmounted must not look like a run with nothing done.
      await readdir(this.path);
      return new Set<string>();
    });
  }
}
