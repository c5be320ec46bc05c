/** Keeps the run under way in the project, so that it can go on after a closed tab. */
import { UserError } from '../../errors.ts';
import type { RunRequest } from '../../store/records.ts';
import type { ShelfChange } from '../../store/shelf.ts';
import type { RunState } from '../../tasks/run-state.ts';
import type { NotesService } from '../project/notes-service.ts';
import type { OpenProject } from '../project/open-project.ts';
import { requestOf, withoutTexts } from './request.ts';

export interface Unfinished {
  readonly notes: number;
  /** How much of the learning was done, from 0 to 1. */
  readonly share: number;
}

export class UnfinishedService {
  constructor(
    private readonly project: () => OpenProject,
    private readonly notes: NotesService,
  ) {}

  /** A run on the labels as they are now. It replaces any unfinished one. */
  async begin(options: Record<string, unknown>): Promise<RunRequest> {
    const request = requestOf(await this.notes.forTraining(options), options);
    await this.write([
      { kind: 'runState' },
      { kind: 'runRequest', key: 0, value: withoutTexts(request) },
    ]);
    return request;
  }

  async resume(): Promise<RunRequest & { state?: RunState }> {
    const { shelf } = this.project();
    const request = await shelf.get('runRequest', 0);
    if (!request) throw new UserError('There is no unfinished run any more; press Train.');
    const documents = await this.notes.withTexts(request.documents);
    return { ...request, documents, state: await shelf.get('runState', 0) };
  }

  keep(state: RunState): Promise<void> {
    return this.write([{ kind: 'runState', key: 0, value: state }]);
  }

  /** A run that had not begun to learn has nothing worth going on from. */
  async find(): Promise<Unfinished | undefined> {
    const { shelf } = this.project();
    const state = await shelf.get('runState', 0);
    const request = state && (await shelf.get('runRequest', 0));
    if (!request) return undefined;
    return { notes: request.documents.length, share: state.loop.optimiser.steps / state.steps };
  }

  discard(): Promise<void> {
    return this.write([{ kind: 'runState' }, { kind: 'runRequest' }]);
  }

  /** A full disk costs only the chance to resume, so training goes on. */
  private write(changes: ShelfChange[]): Promise<void> {
    return this.project()
      .shelf.write(changes)
      .catch(() => {});
  }
}
