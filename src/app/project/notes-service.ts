import type { Columns, Document } from '../../data/document.ts';
import { TABLE_FORMATS, type DocumentFormat } from '../../data/write.ts';
import { historyOf } from '../../referrals/caseload.ts';
import { FIRST_REFERRAL } from '../../store/records.ts';
import type { DataSummary, ListName, ListRow, Origin, Source } from '../../store/records.ts';
import { SPLIT_COLUMN } from '../../store/test-set.ts';
import { isTaskName, type TaskName } from '../../tasks/options.ts';
import { casesOf } from '../triage/service/cases.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { Report, Written } from '../worker/protocol.ts';
import { Catalogue, originOf } from './catalogue.ts';
import { documentOf, withSide } from './documents.ts';
import { lessonOf, type Material } from './lessons.ts';
import type { Note, OpenProject } from './open-project.ts';
import { writeNotes } from './write-notes.ts';

export interface TrainingNotes extends Material, Pick<Origin, 'name' | 'demo'> {
  readonly task: TaskName;
  readonly columns: Columns;
  readonly splitColumn: string;
}

export class NotesService {
  private made?: { catalogue: Catalogue; filesAdded: number };

  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  async get(position: number): Promise<Note | undefined> {
    return (await this.project().notes())[position];
  }

  /** What a run read under that number: a note, or a referral's history. */
  async asRead(number: number): Promise<Document | undefined> {
    if (number < FIRST_REFERRAL) return this.get(number);
    return historyOf((await casesOf(this.project())).at(number));
  }

  add(documents: Document[]): Promise<number[]> {
    return this.project().add(documents);
  }

  /** Undefined while there are no notes. */
  async summary(): Promise<DataSummary | undefined> {
    const summary = (await this.catalogue()).summary();
    if (summary.documents === 0) return undefined;
    const task = await this.task();
    return { ...summary, task, ...(await lessonOf(task).overview(this.project(), summary)) };
  }

  async rows(list: ListName, start: number): Promise<ListRow[]> {
    return (await this.catalogue()).rows(list, start);
  }

  async forTraining(options: Record<string, unknown> = {}): Promise<TrainingNotes> {
    const { name, demo, columns } = originOf(await this.sources());
    const task = await this.task();
    const material = await lessonOf(task).material(this.project(), options);
    return {
      ...material,
      ...{ name, demo, task, splitColumn: SPLIT_COLUMN },
      columns: { ...columns, ...material.columns },
    };
  }

  /** Gives the documents of `forTraining` their texts again. */
  async withTexts(documents: readonly Document[]): Promise<Document[]> {
    const notes = await this.project().notes();
    const cases = await casesOf(this.project());
    return documents.map((each) => {
      if (+each.id < FIRST_REFERRAL) return { ...each, text: notes[+each.id].text };
      const history = cases.history(+each.id);
      return { ...each, text: history.text, notes: history.notes };
    });
  }

  download(format: DocumentFormat, report: Report): Promise<Written> {
    return this.jobs.run(async (monitor) => {
      const notes = await this.project().notes();
      const hasColumns = TABLE_FORMATS.some((each) => each === format);
      return writeNotes(notes, format, monitor, hasColumns ? withSide : documentOf);
    }, report);
  }

  private async task(): Promise<TaskName> {
    const task = await this.project().shelf.get('settings', 'task');
    return typeof task === 'string' && isTaskName(task) ? task : 'classify';
  }

  private async sources(): Promise<Source[]> {
    return (await this.project().shelf.all('sources')).map(([, source]) => source);
  }

  private async catalogue(): Promise<Catalogue> {
    const notes = await this.project().notes();
    const { filesAdded } = this.project();
    if (this.made?.filesAdded !== filesAdded || !this.made.catalogue.describes(notes)) {
      this.made = { catalogue: new Catalogue(notes, await this.sources()), filesAdded };
    }
    return this.made.catalogue;
  }
}
