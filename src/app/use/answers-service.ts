/** The notes given to a model on the Use screen, and its answers. They are in memory alone. */
import { labelsOf, type Document, type ReadOptions } from '../../data/document.ts';
import { isTooLong, MAX_NOTE_LENGTH } from '../../data/limits.ts';
import type { DataSource } from '../../data/read.ts';
import type { TableFormat } from '../../data/write.ts';
import { UserError } from '../../errors.ts';
import { sum } from '../../numbers.ts';
import { LIST_PAGE, MAX_DOCUMENTS } from '../../store/records.ts';
import type { ListRow, Source } from '../../store/records.ts';
import type { TaskName } from '../../tasks/descriptions.ts';
import type { Prediction } from '../../tasks/types.ts';
import { whole } from '../format.ts';
import { opening } from '../project/catalogue.ts';
import type { Note, OpenProject } from '../project/open-project.ts';
import { readNotes } from '../project/read-notes.ts';
import { corrected } from '../relations/use/corrected.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { JobMonitor, Report, Written } from '../worker/protocol.ts';
import { answersAsBrat, answersAsTable } from './answer-files.ts';
import { asAsked, gistOf, isClass, isRelations, type Answered } from './answered.ts';
import { copyIn, teachLabels, teachMarks, type Correction } from './teaching.ts';

export type Filter = 'all' | 'review';
export type Typed = Pick<Document, 'text' | 'spans'>;

export interface Entry {
  readonly document: Document;
  /** The file that it came from. A typed note has none. */
  readonly source?: string;
  correction?: Correction;
}

export interface Tally extends Record<Filter, number> {
  readonly unanswered: number;
  /** Of the unanswered notes. */
  readonly characters: number;
  /** Notes from files that some run has answered, and that no download has held yet. */
  readonly unsaved: number;
}

/** Notes handed to the engine at once. A stop loses the piece under way, so it is a moment's work. */
const PIECE = { notes: 64, characters: 16_000 };

export class AnswersService {
  private entries: Entry[] = [];
  /** By run, then by entry. */
  private readonly predictions = new Map<string, (Answered | undefined)[]>();
  private readonly downloaded = new WeakSet<Entry>();
  /** Each gives the project's note as it is now, whose marks stand for any model's answer. */
  private readonly handedOver = new WeakMap<Entry, () => Note>();

  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  /** Returns the note's index. Text that was typed before is that note again. */
  addText(text: string, spans?: Typed['spans']): number {
    if (isTooLong(text)) {
      const limit = whole(MAX_NOTE_LENGTH);
      throw new UserError(`This note is over the limit of ${limit} characters; shorten it.`);
    }
    const earlier = this.entries.findIndex(
      ({ source, document }) =>
        !source &&
        document.text === text &&
        JSON.stringify(document.spans) === JSON.stringify(spans),
    );
    if (earlier >= 0) return earlier;
    const id = `Typed note ${this.entries.filter(({ source }) => !source).length + 1}`;
    return this.append([{ document: { id, text, ...(spans && { spans }) } }]);
  }

  addFiles(
    from: DataSource,
    options: ReadOptions,
    report: Report,
  ): Promise<Source & { first: number }> {
    return this.jobs.run(async (monitor) => {
      const { source, documents } = await readNotes(from, options, monitor);
      const first = this.append(documents.map((document) => ({ document, source: source.name })));
      return { ...source, first };
    }, report);
  }

  clear(): void {
    this.entries = [];
    this.predictions.clear();
  }

  get(run: string, index: number): Entry & { prediction?: Prediction } {
    return { ...this.entries[index], prediction: this.answerOf(run, index)?.prediction };
  }

  /** The next unanswered notes from `start` on, each with its index for an id. */
  pending(run: string, start: number): Document[] {
    const [answers, piece] = [this.of(run), [] as Document[]];
    let characters = 0;
    for (let i = start; i < this.entries.length; i++) {
      if (piece.length === PIECE.notes || characters >= PIECE.characters) break;
      if (answers[i]) continue;
      const { document } = this.entries[i];
      piece.push(asAsked(document, i));
      characters += document.text.length;
    }
    return piece;
  }

  record(run: string, task: TaskName, predictions: readonly Prediction[]): void {
    for (const prediction of predictions)
      this.of(run)[Number(prediction.id)] = { task, prediction };
  }

  tally(run: string): Tally {
    const answers = this.of(run);
    const unanswered = this.entries.filter((_, i) => !answers[i]);
    const byRun = [...this.predictions.values()];
    return {
      all: this.entries.length,
      review: this.indices(run, 'review').length,
      unanswered: unanswered.length,
      characters: sum(unanswered, ({ document }) => document.text.length),
      unsaved: this.entries.filter(
        (entry, i) => entry.source && !this.downloaded.has(entry) && byRun.some((each) => each[i]),
      ).length,
    };
  }

  rows(run: string, filter: Filter, start: number): ListRow[] {
    return this.indices(run, filter)
      .slice(start, start + LIST_PAGE)
      .map((position) => {
        const { document, correction } = this.entries[position];
        const label = gistOf(this.answerOf(run, position), correction && labelsOf(correction));
        return { position, name: opening(document.id), text: opening(document.text), label };
      });
  }

  /** The labels that the project has for this very note, which a correction would replace. */
  async labelsInProject(index: number): Promise<readonly string[] | undefined> {
    const known = await copyIn(this.project(), this.entries.at(index)?.document);
    return known && labelsOf(known);
  }

  /** Makes the note a training note of the project, with the user's answer. */
  async correct(index: number, correction: Correction): Promise<void> {
    const entry = this.entries[index];
    await teachLabels(this.project(), entry.document, correction);
    entry.correction = correction;
  }

  /** Makes the note a training note with the model's marks, and returns its position. */
  async handOver(run: string, index: number): Promise<number> {
    const entry = this.entries[index];
    const position = await teachMarks(this.project(), entry.document, this.of(run)[index]);
    const notes = await this.project().notes();
    this.handedOver.set(entry, () => notes[position]);
    entry.correction = {};
    return position;
  }

  download(run: string, format: TableFormat, withText: boolean, report: Report): Promise<Blob> {
    const withPatients = this.entries.some(({ document }) => document.patient !== undefined);
    return this.write(run, report, (all) => {
      const withMarks = all.some(([entry]) => this.handedOver.has(entry));
      return answersAsTable(all, { format, withText, withPatients, withMarks });
    });
  }

  downloadBrat(run: string, report: Report): Promise<Written> {
    return this.write(run, report, answersAsBrat);
  }

  private write<File>(
    run: string,
    report: Report,
    toFile: (all: [Entry, Answered][], monitor: JobMonitor) => Promise<File>,
  ): Promise<File> {
    const all = this.answered(run);
    return this.jobs.run(async (monitor) => {
      monitor.onProgress({ stage: 'exporting' });
      const file = await toFile(all, monitor);
      for (const [entry] of all) this.downloaded.add(entry);
      return file;
    }, report);
  }

  private answered(run: string): [Entry, Answered][] {
    return this.entries.flatMap((entry, i): [Entry, Answered][] => {
      const answered = this.answerOf(run, i);
      return answered ? [[entry, answered]] : [];
    });
  }

  private answerOf(run: string, index: number): Answered | undefined {
    const answered = this.of(run)[index];
    const note = this.handedOver.get(this.entries[index])?.();
    if (!note || !isRelations(answered)) return answered;
    return { ...answered, prediction: corrected(answered.prediction, note) };
  }

  private append(entries: readonly Entry[]): number {
    const first = this.entries.length;
    if (first + entries.length > MAX_DOCUMENTS) {
      const limit = whole(MAX_DOCUMENTS);
      throw new UserError(`The list holds up to ${limit} notes; download it, then clear it.`);
    }
    this.entries = this.entries.concat(entries);
    return first;
  }

  private indices(run: string, filter: Filter): number[] {
    const answers = this.of(run);
    const isFlagged = (answer?: Answered): boolean => isClass(answer) && answer.prediction.review;
    return [...this.entries.keys()].filter((i) => filter === 'all' || isFlagged(answers[i]));
  }

  private of(run: string): (Answered | undefined)[] {
    if (!this.predictions.has(run)) this.predictions.set(run, []);
    return this.predictions.get(run) ?? [];
  }
}
