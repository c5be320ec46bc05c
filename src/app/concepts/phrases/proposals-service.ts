/** The engine worker's side of the phrase review. */
import {
  categorisePhrases,
  comparePhraseClassifiers,
} from '../../../phrases/classifiers/compare.ts';
import type { PhraseClassifier } from '../../../phrases/classifiers/methods.ts';
import { PhraseReview, type Round, type RoundOptions } from '../../../phrases/review.ts';
import type { Engine } from '../../../tasks/engine.ts';
import type { DeviceOptions } from '../../../tensor/options.ts';
import type { PhraseDecision } from '../../../phrases/bank.ts';
import type { JobMonitor, Report } from '../../worker/protocol.ts';
import type { Workbench } from '../../worker/workbench.ts';
import type { PhraseSettings } from './settings.ts';
import { confirmedIn } from './worklist.ts';

/** How far down the queue a classifier is asked. */
const CATEGORISED = 1000;

interface Request {
  readonly models: readonly string[];
  readonly device: DeviceOptions;
}

export class ProposalsService {
  private open?: { stamp: string; review: PhraseReview };
  /** Those of the job in progress. */
  private using!: { device: DeviceOptions; monitor: JobMonitor };

  constructor(private readonly bench: Workbench) {}

  round(request: Request & RoundOptions, report?: Report): Promise<Round & { share: number }> {
    return this.run(request, report, async (review, decisions) => ({
      ...(await review.round(decisions, request)),
      share: review.survey.share,
    }));
  }

  compare(request: Request, report: Report): Promise<PhraseSettings['comparison']> {
    return this.run(request, report, async (review, decisions, monitor) => {
      const { engine, model } = await this.ready(request.models[0]);
      const rows = await comparePhraseClassifiers(
        engine,
        review.bank(decisions),
        { model },
        monitor,
      );
      return {
        heldOut: rows[0].scores.n,
        confirmed: confirmedIn(decisions),
        rows: rows.map(({ method, seconds, scores: { accuracy, macroF1, intervals } }) => ({
          method,
          accuracy: { value: accuracy, ...intervals.accuracy },
          macroF1: { value: macroF1, ...intervals.macroF1 },
          seconds,
        })),
      };
    });
  }

  categorise(
    request: Request,
    method: PhraseClassifier,
    report: Report,
  ): Promise<PhraseSettings['categoriser']> {
    return this.run(request, report, async (review, decisions, monitor) => {
      const phrases = (await review.queue(decisions, request.models[0]))
        .map(({ candidate }) => candidate)
        .filter(({ matched }) => matched === undefined)
        .slice(0, CATEGORISED);
      const { engine, model } = await this.ready(request.models[0]);
      const labels = await categorisePhrases(
        engine,
        review.bank(decisions),
        phrases,
        { model, method },
        monitor,
      );
      return {
        method,
        confirmed: confirmedIn(decisions),
        answers: phrases.map(({ key }, i) => [key, labels[i]]),
      };
    });
  }

  private run<T>(
    { device }: Request,
    report: Report | undefined,
    work: (review: PhraseReview, decisions: PhraseDecision[], monitor: JobMonitor) => Promise<T>,
  ): Promise<T> {
    return this.bench.jobs.run(async (monitor) => {
      this.using = { device, monitor };
      const { phrases } = this.bench.project;
      const stamp = await phrases.stamp();
      if (this.open?.stamp !== stamp) {
        monitor.onProgress({ stage: 'saving' });
        const review = new PhraseReview(await phrases.survey(), async (texts, name) => {
          const { engine, model } = await this.ready(name);
          return engine.embed(texts, model, this.using.monitor);
        });
        this.open = { stamp, review };
      }
      monitor.signal.throwIfAborted();
      return work(this.open.review, await phrases.decisions(), monitor);
    }, report);
  }

  /** The engine remembers a base model by name, and one name can come to mean other weights. */
  private async ready(name: string): Promise<{ engine: Engine; model: string }> {
    const { device, monitor } = this.using;
    const { hash } = await this.bench.bases.require(name, monitor);
    await this.bench.useBase(name, monitor, hash);
    return { engine: await this.bench.engine(device), model: hash };
  }
}
