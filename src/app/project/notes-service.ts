import { labelsOf, type Columns, type Document } from '../../data/document.ts';
import { TABLE_FORMATS, type DocumentFormat } from '../../data/write.ts';
import type { DataSummary, ListName, ListRow, Origin, Source } from '../../store/records.ts';
import { SPLIT_COLUMN, withSplitColumn } from '../../store/test-set.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { Report, Written } from '../worker/protocol.ts';
import { Catalogue, originOf } from './catalogue.ts';
import type { Note, OpenProject } from './open-project.ts';
import { writeNotes } from './write-notes.ts';

export interface TrainingNotes extends Pick<Origin, 'name' | 'demo'> {
  /** Each has its position for an id. */
  readonly documents: Document[];
  readonly columns: Columns;
  readonly splitColumn: string;
}

/** A writer would report the project's own fields as ones that its format cannot hold. */
function documentOf(note: Note): Document {
  const document: Document & { -readonly [K in keyof Note]?: Note[K] } = { ...note };
  delete document.position;
  delete document.edited;
  delete document.test;
  return document;
}

function withSide(note: Note): Document {
  return withSplitColumn({ ...documentOf(note), test: note.test });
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

  add(documents: Document[]): Promise<number[]> {
    return this.project().add(documents);
  }

  /** Undefined while there are no notes. */
  async summary(): Promise<DataSummary | undefined> {
    const summary = (await this.catalogue()).summary();
    return summary.documents > 0 ? summary : undefined;
  }

  async rows(list: ListName, start: number): Promise<ListRow[]> {
    return (await this.catalogue()).rows(list, start);
  }

  /** The labelled notes. */
  async forTraining(): Promise<TrainingNotes> {
    const { name, demo, columns } = originOf(await this.sources());
    const documents = (await this.project().notes())
      .filter((note) => labelsOf(note))
      .map((note) => ({ ...withSide(note), id: String(note.position) }));
    return { name, demo, documents, columns, splitColumn: SPLIT_COLUMN };
  }

  download(format: DocumentFormat, report: Report): Promise<Written> {
    return this.jobs.run(async (monitor) => {
      const notes = await this.project().notes();
      const hasColumns = TABLE_FORMATS.some((each) => each === format);
      return writeNotes(hasColumns ? notes.map(withSide) : notes.map(documentOf), format, monitor);
    }, report);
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
