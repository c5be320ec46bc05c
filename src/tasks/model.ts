import { labelsOf, type Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import type { Adapter } from '../model/adapter.ts';
import { createAdapter, disposeAdapter } from './adapters.ts';
import type { Lease } from './checkpoints.ts';
import { Job, characters } from './job.ts';
import { checkAnswer } from './known-answer.ts';
import type { Manifest } from './manifest.ts';
import { taskOptions } from './options.ts';
import { TASKS } from './registry.ts';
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
export class Model {
  private disposed = false;

  private constructor(
    readonly summary: ModelSummary,
    private readonly predictor: Predictor,
    private readonly release: () => void,
  ) {}

  /** Takes over the lease, and ends it if the model does not load. */
  static async restore(manifest: Manifest, files: ModelFiles, lease?: Lease): Promise<Model> {
    const { task, bases, check } = manifest;
    const checkpoint = lease?.checkpoint;
    let adapter: Adapter | undefined;
    let predictor: Predictor | undefined;
    const release = (): void => {
      predictor?.dispose?.();
      disposeAdapter(adapter);
      lease?.release();
    };
    try {
      const options = taskOptions[task].parse(manifest.options);
      adapter = checkpoint && (await createAdapter(checkpoint, options, files));
      predictor = await TASKS[task].restore(
        files,
        manifest,
        options,
        checkpoint && { checkpoint, adapter },
      );
      const quantised = [checkpoint, ...bases].some((base) => base?.precision === 'int8');
      await checkAnswer(predictor, check, quantised);
      return new Model(manifest, predictor, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  async predict(
    documents: readonly Document[],
    monitor?: Monitor,
    options?: PredictOptions,
  ): Promise<Prediction[]> {
    return this.predictor.predict(documents, this.startJob(documents, monitor), options);
  }

  /** Scores the model on those documents that have a label. */
  async evaluate(documents: readonly Document[], monitor?: Monitor): Promise<Evaluation> {
    const { model, ...parts } = (await this.score(documents, monitor)).scores;
    return { task: this.summary.task, ...model, ...parts };
  }

  /** As `evaluate`, with the model's reading of each document. */
  async score(documents: readonly Document[], monitor?: Monitor): Promise<Scored> {
    const labelled = documents.filter((document) => labelsOf(document));
    return this.predictor.evaluate(labelled, this.startJob(labelled, monitor));
  }

  dispose(): void {
    if (!this.disposed) this.release();
    this.disposed = true;
  }

  private startJob(documents: readonly Document[], monitor: Monitor | undefined): Job {
    if (this.disposed) throw new UserError('The model has been disposed; load it again.');
    const job = new Job(monitor);
    job.expect(characters(documents));
    job.enter('scoring');
    return job;
  }
}
