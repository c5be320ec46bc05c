/** The models behind the routes, and whether they can still answer. */
import type { History } from '../../../data/history.ts';
import { isUserError } from '../../../errors.ts';
import type { Row } from '../../../tasks/description.ts';
import type { Model } from '../../../tasks/engine.ts';
import { isOutOfMemory } from '../../../tensor/faults.ts';
import { answer } from '../../answers.ts';
import { Admission } from './admission.ts';
import { Batcher } from './batcher.ts';
import { Metrics } from './metrics.ts';
import type { ServeOptions } from './options.ts';
import { refusal } from './refusal.ts';
import type { Asked } from './request.ts';

export interface Served {
  readonly name: string;
  readonly model: Model;
  readonly fingerprint: string;
}

export class Service {
  readonly admission: Admission;
  readonly metrics: Metrics;
  readonly batcher: Batcher;
  /** Aborts, with the fault, once no device is left that can be trusted. */
  readonly failure = new AbortController();
  isStopping = false;

  constructor(
    readonly models: readonly Served[],
    /** Describes the one in use now. */
    readonly device: () => string,
    options: ServeOptions,
  ) {
    this.admission = new Admission(options);
    this.metrics = new Metrics(this.admission);
    this.batcher = new Batcher(options.batchCharacters);
  }

  requireOpen(): void {
    this.requireDevice();
    if (this.isStopping) throw refusal(503, 'The server is stopping; try again when it is back.');
  }

  async predict(served: Served, asked: Asked, signal: AbortSignal): Promise<Row[]> {
    const { documents, evidence } = asked;
    const rows = await this.batcher.answer({
      kind: `${evidence} ${served.name}`,
      documents,
      signal,
      run: (batch, allGone) => this.run(served, batch, evidence, allGone),
    });
    return rows.flat();
  }

  private requireDevice(): void {
    if (!this.failure.signal.aborted) return;
    throw refusal(503, "The server's device has failed; try again when it has been restarted.");
  }

  private async run(
    { name, model }: Served,
    documents: readonly History[],
    evidence: boolean,
    signal: AbortSignal,
  ): Promise<Row[][]> {
    this.requireDevice();
    const { batches, characters, busy } = this.metrics;
    const started = performance.now();
    try {
      const rows = await answer(model, documents, { format: 'jsonl', evidence }, { signal });
      batches.observe({ model: name }, documents.length);
      characters.inc(
        { model: name },
        documents.reduce((sum, { text }) => sum + text.length, 0),
      );
      return rows;
    } catch (error) {
      if (signal.aborted) throw error;
      // Memory may come back, and a smaller request may fit as it is.
      if (isOutOfMemory(error)) {
        throw refusal(
          503,
          'The server ran out of memory; try again, with fewer or shorter documents.',
        );
      }
      await model
        .check()
        .catch((fault: unknown) => isOutOfMemory(fault) || this.failure.abort(fault));
      this.requireDevice();
      throw isUserError(error) ? refusal(422, error.message) : error;
    } finally {
      busy.inc({ model: name }, (performance.now() - started) / 1000);
    }
  }
}
