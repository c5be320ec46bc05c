/** What a project keeps of pre-training: the run under way, and the reports. It runs in the project worker. */
import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { MADE_HERE } from '../../store/adapted-bases.ts';
import { Cache } from '../../store/part.ts';
import type { ShelfChange } from '../../store/shelf.ts';
import type { PretrainOptions } from '../../tasks/pretrain/options.ts';
import { CATEGORIES } from '../../tasks/pretrain/survey.ts';
import type { PretrainReport } from '../../tasks/pretrain/types.ts';
import type { RunState } from '../../tasks/run-state.ts';
import type { Note, OpenProject } from '../project/open-project.ts';

interface Request {
  readonly options: PretrainOptions;
  /** How many notes the project had. Those added later are not part of the run. */
  readonly notes: number;
}

/** A base model that was made in this project. */
export interface Adapted {
  readonly name: string;
  readonly report: PretrainReport;
}

export interface Overview {
  readonly notes: number;
  readonly testNotes: number;
  /** Those that could give categories. Undefined stands for the labels. */
  readonly columns: readonly (string | undefined)[];
  /** How long a run had gone on when it was cut short. */
  readonly unfinishedSeconds?: number;
  /** Newest first. */
  readonly made: readonly Adapted[];
}

export interface Work {
  readonly options: PretrainOptions;
  readonly documents: Document[];
  readonly state?: RunState;
  readonly project: { readonly id: string; readonly stored: boolean };
}

const requests = new Cache<Request>('pretrain-request-1');
const states = new Cache<RunState>('pretrain-state-1');
const made = new Cache<readonly Adapted[]>(MADE_HERE);

export class PretrainRecords {
  constructor(private readonly project: () => OpenProject) {}

  async overview(): Promise<Overview> {
    const { shelf } = this.project();
    const all = await this.project().notes();
    const notes = all.filter(({ test }) => !test);
    return {
      notes: notes.length,
      testNotes: all.length - notes.length,
      columns: categoryColumns(notes),
      unfinishedSeconds: (await states.get(shelf))?.seconds,
      made: (await made.get(shelf)) ?? [],
    };
  }

  /** It replaces any unfinished run. */
  async begin(options: PretrainOptions): Promise<Work> {
    const request = { options, notes: (await this.project().notes()).length };
    await this.write(states.remove(), requests.put('', request));
    return this.workFor(request);
  }

  async resume(): Promise<Work> {
    const { shelf } = this.project();
    const request = await requests.get(shelf);
    if (!request) throw new UserError('There is no unfinished run any more; start a new one.');
    return { ...(await this.workFor(request)), state: await states.get(shelf) };
  }

  keep(state: RunState): Promise<void> {
    return this.write(states.put('', state));
  }

  async finish(adapted: Adapted): Promise<void> {
    const earlier = (await made.get(this.project().shelf)) ?? [];
    const others = earlier.filter(({ name }) => name !== adapted.name);
    await this.discard();
    await this.write(made.put('', [adapted, ...others]));
  }

  discard(): Promise<void> {
    return this.write(states.remove(), requests.remove());
  }

  /** The test set stays unread, or every later score would be flattered. */
  private async workFor({ options, notes }: Request): Promise<Work> {
    const documents = (await this.project().notes())
      .filter(({ position, test }) => position < notes && !test)
      .map(({ id, text, label, patient, metadata }) => ({ id, text, label, patient, metadata }));
    return { options, documents, project: this.project().info };
  }

  /** A full disk costs only the chance to resume, or a report, so the work goes on. */
  private write(...changes: ShelfChange[]): Promise<void> {
    return this.project()
      .shelf.write(changes)
      .catch(() => {});
  }
}

/** A column in which most notes have a value of their own names no categories. */
function categoryColumns(notes: readonly Note[]): Overview['columns'] {
  const values = new Map<string | undefined, Set<string>>();
  for (const { label, metadata = {} } of notes) {
    for (const [name, value] of [...Object.entries(metadata), [undefined, label] as const]) {
      if (value !== undefined) values.set(name, (values.get(name) ?? new Set()).add(value));
    }
  }
  const most = Math.min(CATEGORIES.most, notes.length / 2);
  return [...values].flatMap(([name, { size }]) =>
    size >= CATEGORIES.least && size <= most ? [name] : [],
  );
}
