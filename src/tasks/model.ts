import type { Document } from '../data/document.ts';
import { NotesError } from '../errors.ts';
import type { Supervisor } from '../tensor/supervisor.ts';
import { supervised } from './attempts.ts';
import { descriptionOf, type TaskName, type Tasks } from './descriptions.ts';
import { characters, type Job } from './job.ts';
import { disposedError, otherTaskError } from './model-errors.ts';
import { restore, type Restored, type SavedModel } from './restore.ts';
import type { Predictor, Scored } from './task.ts';
import type { Evaluation, ModelSummary, Monitor, Prediction, PredictOptions } from './types.ts';

/** A trained model on the device. If a fault changes the device, it loads again when next used. */
export class Model<Name extends TaskName = TaskName> {
  readonly summary: ModelSummary<Name>;
  private loading: Promise<Restored<Name>> | undefined;
  private loaded: Restored<Name> | undefined;
  private readonly disown: () => void;
  private disposed = false;

  private constructor(
    private readonly saved: SavedModel<Name>,
    private readonly supervisor: Supervisor,
  ) {
    this.summary = saved.manifest;
    this.disown = supervisor.own(() => this.unload());
  }

  static async restore<Name extends TaskName>(
    saved: SavedModel<Name>,
    supervisor: Supervisor,
  ): Promise<Model<Name>> {
    const model = new Model(saved, supervisor);
    try {
      await supervisor.attempt(() => model.load());
      return model;
    } catch (error) {
      model.dispose();
      throw error;
    }
  }

  /** Repeats the check made on loading, which tells a failed device from a document at fault. */
  check(): Promise<void> {
    return this.supervisor.attempt(async () => (await this.load()).check());
  }

  is<Wanted extends Name>(...tasks: Wanted[]): this is Model<Wanted> {
    return tasks.some((task) => task === this.summary.task);
  }

  /** The same model, with the types of its task. It is refused if its task is another. */
  as<Wanted extends Name>(...tasks: Wanted[]): Model<Wanted> {
    if (this.is(...tasks)) return this;
    throw otherTaskError(this.summary.task, tasks);
  }

  async predict(
    documents: readonly Document[],
    monitor?: Monitor,
    options?: PredictOptions,
  ): Promise<Prediction<Name>[]> {
    return this.read(documents, monitor, (own, job) => own.predict(documents, job, options));
  }

  /** Scores the model on those documents that are labelled for its task. */
  async evaluate(documents: readonly Document[], monitor?: Monitor): Promise<Evaluation<Name>> {
    const { task } = this.summary;
    const { scores } = await this.score(documents, monitor);
    return { task, ...descriptionOf(task).evaluation(scores) };
  }

  /** As `evaluate`, with the model's reading of each document. */
  async score(documents: readonly Document[], monitor?: Monitor): Promise<Scored<Tasks[Name]>> {
    const { task } = this.summary;
    const description = descriptionOf(task);
    const { options } = this.saved;
    const labelled = documents.filter((document) => description.isLabelled(document, options));
    if (labelled.length === 0) {
      throw new NotesError(
        (inFile) =>
          `None of the notes${inFile} is labelled for a ${task} model, so there is nothing to score.`,
      );
    }
    return this.read(labelled, monitor, (own, job) => own.evaluate(labelled, job));
  }

  dispose(): void {
    this.disposed = true;
    this.disown();
    this.unload();
  }

  private read<T>(
    documents: readonly Document[],
    monitor: Monitor | undefined,
    work: (predictor: Predictor<Tasks[Name]>, job: Job) => Promise<T>,
  ): Promise<T> {
    const attempt = async (job: Job): Promise<T> => {
      const { predictor } = await this.load();
      job.expect(characters(documents));
      job.enter('scoring');
      return work(predictor, job);
    };
    return supervised(this.supervisor, attempt, monitor);
  }

  private async load(): Promise<Restored<Name>> {
    if (this.disposed) throw disposedError();
    if (this.loaded) return this.loaded;
    this.loading ??= restore(this.saved).finally(() => (this.loading = undefined));
    const loaded = (this.loaded = await this.loading);
    if (!this.disposed) return loaded;
    this.unload();
    throw disposedError();
  }

  private unload(): void {
    this.loaded?.release();
    this.loaded = undefined;
  }
}
