/** The project worker's side of the Concepts screen. With no `model`, the lexicon marks the notes. */
import type { Document } from '../../../data/document.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { PerProject } from '../../project/per-project.ts';
import type { Jobs } from '../../worker/jobs.ts';
import type { Report, Written } from '../../worker/protocol.ts';
import type { Status } from '../mention.ts';
import type { Action, Comparison, ConceptPage, Grouping, MentionRow } from '../protocol.ts';
import type { Model, Page, Query, View, Wanted } from '../protocol.ts';
import { Answers, type Found, type Readings } from './answers.ts';
import { compare } from './comparison.ts';
import { ConceptTable } from './concept-table.ts';
import { writeMentions, type Download } from './downloads.ts';
import { JOINING } from './progress.ts';
import { markerOf } from './marker.ts';
import { MentionIndex } from './mention-index.ts';
import { Session } from './session.ts';

/** What a model reads between two saves. */
const PIECE = { notes: 64, characters: 30_000 };

export class ConceptsService {
  private readonly sessions = new PerProject(async (each) => new Session(each, await each.notes()));
  private answers?: { run: string; opened: Promise<Answers> };
  private index?: MentionIndex;
  private table?: ConceptTable;

  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  /**
   * The page waits for one action before it sends the next.
   * @param shown the note on screen. A worker that was started again has forgotten it.
   */
  async act(action: Action, shown?: number, model?: Model): Promise<View> {
    const session = await this.sessions.of(this.project());
    const readings = await this.readingsOf(model);
    if (shown !== undefined && shown !== session.position) {
      await session.act({ type: 'open', position: shown }, readings);
    }
    return session.act(action, readings);
  }

  setJoining(joining: boolean): Promise<void> {
    return this.project().shelf.write([JOINING.put('', joining)], 'this setting');
  }

  /** Brings the table up to date. After a stop, it counts the notes that were read. */
  survey(model: Model | undefined, report?: Report): Promise<void> {
    return this.jobs.run(async (monitor) => {
      const index = await this.indexOf(model);
      await index.update(await this.project().notes(), monitor);
    }, report);
  }

  async concepts(query: Query, first: number, model?: Model): Promise<ConceptPage> {
    const notes = (await this.project().notes()).length;
    const index = await this.indexOf(model);
    const table = this.tableOf(index, query.grouping);
    return { ...table.rows(query, first), labels: table.labels(), read: index.size, notes };
  }

  /** @param key that of a row of `concepts` */
  async mentions(
    { grouping, key, status }: { grouping: Grouping; key: string; status?: Status },
    first: number,
    model?: Model,
  ): Promise<Page<MentionRow>> {
    return this.tableOf(await this.indexOf(model), grouping).mentions(key, status, first);
  }

  download(download: Download, model: Model | undefined, report?: Report): Promise<Written> {
    return this.jobs.run(async (monitor) => {
      const project = this.project();
      const [marker, readings] = [await markerOf(project), await this.readingsOf(model)];
      return writeMentions(await project.notes(), marker, readings, download, monitor);
    }, report);
  }

  async compare(model?: Model): Promise<Comparison | undefined> {
    const project = this.project();
    const answers = model && (await this.answersOf(model.run));
    const both = answers && { alone: answers.joinedBy([]), joined: answers.joinedBy(model.labels) };
    return compare(await project.notes(), await markerOf(project), both);
  }

  /** The next few notes for a model to read, each with its position for an id, and how many are left. */
  async unread(run: string, which: Wanted): Promise<{ piece: Document[]; left: number }> {
    const [notes, answers] = [await this.project().notes(), await this.answersOf(run)];
    const wanted =
      typeof which === 'number'
        ? [notes[which]]
        : notes.filter(({ spans, test }) => (which === 'test' ? spans && test : !spans));
    const unread = wanted.filter(({ position }) => !answers.has(position));
    const piece: Document[] = [];
    let characters = 0;
    for (const { position, text } of unread.slice(0, PIECE.notes)) {
      piece.push({ id: String(position), text });
      if ((characters += text.length) >= PIECE.characters) break;
    }
    return { piece, left: unread.length };
  }

  async record(run: string, piece: readonly Found[]): Promise<void> {
    await (await this.answersOf(run)).record(piece);
  }

  private async readingsOf(model?: Model): Promise<Readings | undefined> {
    return model && (await this.answersOf(model.run)).joinedBy(model.alone ? [] : model.labels);
  }

  private answersOf(run: string): Promise<Answers> {
    if (this.answers?.run !== run) {
      this.answers = { run, opened: Answers.open(this.project().shelf, run) };
    }
    return this.answers.opened;
  }

  private async indexOf(model?: Model): Promise<MentionIndex> {
    const [marker, readings] = [await markerOf(this.project()), await this.readingsOf(model)];
    const { index } = this;
    if (index?.marker === marker && index.readings === readings) return index;
    return (this.index = new MentionIndex(marker, readings));
  }

  private tableOf(index: MentionIndex, grouping: Grouping): ConceptTable {
    if (!this.table?.describes(index, grouping)) this.table = new ConceptTable(index, grouping);
    return this.table;
  }
}
