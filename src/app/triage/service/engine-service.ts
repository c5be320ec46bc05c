/** The engine worker's side of the Triage screen. The model stays loaded, and remembers what it has read. */
import { inNotes, type InNote } from '../../../referrals/answers.ts';
import type { ClassPrediction, Evidence, Passage } from '../../../tasks/classify/types.ts';
import type { DeviceOptions } from '../../../tensor/options.ts';
import type { Report } from '../../worker/protocol.ts';
import { storedModel, type StoredModel } from '../../worker/stored-model.ts';
import type { Workbench } from '../../worker/workbench.ts';
import type { Neighbour } from './similar-service.ts';

export interface Explanation {
  readonly prediction: ClassPrediction;
  readonly evidence: readonly InNote<Evidence>[];
  readonly passages: readonly InNote<Passage>[];
  readonly neighbours: readonly Neighbour[];
}

export class TriageService {
  constructor(private readonly bench: Workbench) {}

  explain(
    run: StoredModel,
    number: number,
    device: DeviceOptions,
    report?: Report,
  ): Promise<Explanation> {
    return this.bench.jobs.run(async (monitor) => {
      const { queue, similar } = this.bench.project;
      const model = (await storedModel(this.bench, run, device, monitor)).as('triage');
      const history = await queue.history(number);
      const [{ evidence = [], passages = [], embedding, ...prediction }] = await model.predict(
        [history],
        {
          ...monitor,
          onProgress: ({ fraction }) => monitor.onProgress({ stage: 'answering', fraction }),
        },
        { evidence: true, embedding: true },
      );
      await queue.record(run.id, [prediction]);
      const { notes = [] } = history;
      return {
        prediction,
        evidence: inNotes(evidence, notes),
        passages: inNotes(passages, notes),
        neighbours: embedding ? await similar.neighbours(run.id, number, embedding) : [],
      };
    }, report);
  }

  /** Answers the next few that are waiting, so that an explanation can go between two calls. */
  answerSome(run: StoredModel, device: DeviceOptions, report?: Report): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      const { queue } = this.bench.project;
      const model = (await storedModel(this.bench, run, device, monitor)).as('triage');
      const piece = await queue.pending(run.id);
      await queue.record(run.id, await model.predict(piece, { signal: monitor.signal }));
    }, report);
  }
}
