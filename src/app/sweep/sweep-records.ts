/** Keeps the project's one sweep. It runs in the project worker. */
import { UserError } from '../../errors.ts';
import type { RunRequest, SweepRecord } from '../../store/records.ts';
import type { ShelfChange } from '../../store/shelf.ts';
import type { Trained } from '../../tasks/rescore.ts';
import type { NotesService } from '../project/notes-service.ts';
import type { OpenProject } from '../project/open-project.ts';
import { requestOf, withoutTexts } from '../train/request.ts';

const EVERYTHING: ShelfChange[] = [
  { kind: 'sweep' },
  { kind: 'sweepNotes' },
  { kind: 'sweepModels' },
];

export class SweepRecords {
  constructor(
    private readonly project: () => OpenProject,
    private readonly notes: NotesService,
  ) {}

  find(): Promise<SweepRecord | undefined> {
    return this.project().shelf.get('sweep', 0);
  }

  /** It replaces any earlier sweep. */
  begin(value: SweepRecord, request: RunRequest): Promise<void> {
    return this.write(
      ...EVERYTHING,
      { kind: 'sweep', key: 0, value },
      { kind: 'sweepNotes', key: 0, value: withoutTexts(request) },
    );
  }

  /**
   * With the notes as they were labelled when it began. A project file does not hold those, so a
   * sweep that came in one takes the notes as they are now.
   */
  async reopen(): Promise<{ record: SweepRecord; request: RunRequest }> {
    const record = await this.find();
    if (!record) throw new UserError('The sweep has been deleted; start a new one.');
    const kept = await this.project().shelf.get('sweepNotes', 0);
    if (!kept)
      return { record, request: requestOf(await this.notes.forTraining(), record.options) };
    return { record, request: { ...kept, documents: await this.notes.withTexts(kept.documents) } };
  }

  update(value: SweepRecord): Promise<void> {
    return this.write({ kind: 'sweep', key: 0, value });
  }

  remove(): Promise<void> {
    return this.write(...EVERYTHING);
  }

  findModel(trial: number): Promise<Trained | undefined> {
    return this.project().shelf.get('sweepModels', trial);
  }

  /** A full disk costs only the time to train it again, so the sweep goes on. */
  keepModel(trial: number, value: Trained): Promise<void> {
    return this.write({ kind: 'sweepModels', key: trial, value }).catch(() => {});
  }

  dropModel(trial: number): Promise<void> {
    return this.write({ kind: 'sweepModels', key: trial });
  }

  private write(...changes: ShelfChange[]): Promise<void> {
    return this.project().shelf.write(changes, 'this sweep');
  }
}
