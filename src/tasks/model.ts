import type { Document } from '../data/document.ts';
import { NotesError } from '../errors.ts';
import type { Adapter } from '../model/adapter.ts';
import { createAdapter, disposeAdapter } from './adapters.ts';
import type { Lease } from './checkpoints.ts';
import { descriptionOf, type TaskName, type Tasks } from './descriptions.ts';
import { Job, characters } from './job.ts';
import { checkAnswer } from './known-answer.ts';
import type { Manifest } from './manifest.ts';
import { disposedError, otherTaskError } from './model-errors.ts';
import { methodOf } from './options.ts';
import { loadTask } from './registry.ts';
import type { Predictor, Scored } from './task.ts';
import type {
  Evaluation,
  ModelFiles,
  ModelSummary,
  Monitor,
  Prediction,
  PredictOptions,
} from './types.ts';

/** A trained model on the device. */
export class Model<Name extends TaskName = TaskName> {
  private disposed = false;

  private constructor(
    readonly summary: ModelSummary<Name>,
    private readonly options: Tasks[Name]['options'],
    private readonly predictor: Predictor<Tasks[Name]>,
    private readonly release: () => void,
    /** Repeats the check made on loading, which tells a failed device from a document at fault. */
    readonly check: () => Promise<void>,
  ) {}

  /** Takes over the leases, and ends them if the model does not load. */
  static async restore<Name extends TaskName>(
    manifest: Manifest<Name>,
    options: Tasks[Name]['options'],
    files: ModelFiles,
    leases: readonly Lease[],
  ): Promise<Model<Name>> {
    const { task, bases, check } = manifest;
    const checkpoints = leases.map((lease) => lease.checkpoint);
    const checkpoint = checkpoints.at(0);
    let adapter: Adapter | undefined;
    let predictor: Predictor<Tasks[Name]> | undefined;
    const release = (): void => {
      predictor?.dispose?.();
      disposeAdapter(adapter);
      for (const lease of leases) lease.release();
    };
    try {
      const code = await loadTask(task);
      adapter =
        checkpoint &&
        methodOf(task, options).adapter &&
        (await createAdapter(checkpoint, options, files));
      const encoder = checkpoint && { checkpoint, adapter };
      predictor = await code.restore(files, manifest, options, encoder, checkpoints.slice(1));
      const quantised =
        [...checkpoints, ...bases].some(({ precision }) => precision === 'int8') ||
        checkpoints.some(({ originals }, i) => !originals.file.rounded !== !bases[i].rounded);
      const recheck = checkAnswer.bind(undefined, predictor, check, quantised);
      await recheck();
      return new Model(manifest, options, predictor, release, recheck);
    } catch (error) {
      release();
      throw error;
    }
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
    return this.predictor.predict(documents, this.startJob(documents, monitor), options);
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
    const labelled = documents.filter((document) => description.isLabelled(document, this.options));
    const job = this.startJob(labelled, monitor);
    if (labelled.length === 0) {
      throw new NotesError(
        (inFile) =>
          `None of the notes${inFile} is labelled for a ${task} model, so there is nothing to score.`,
      );
    }
    return this.predictor.evaluate(labelled, job);
  }

  dispose(): void {
    if (!this.disposed) this.release();
    this.disposed = true;
  }

  private startJob(documents: readonly Document[], monitor: Monitor | undefined): Job {
    if (this.disposed) throw disposedError();
    const job = new Job(monitor);
    job.expect(characters(documents));
    job.enter('scoring');
    return job;
  }
}
