import type { PackedModel } from '../../store/records.ts';
import { characters } from '../../tasks/job.ts';
import type { Prediction } from '../../tasks/types.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { asAsked } from '../use/answered.ts';
import { pack, unpack } from './packing.ts';
import type { Report } from './protocol.ts';
import { storedModel, type StoredModel } from './stored-model.ts';
import type { Workbench } from './workbench.ts';

export class UseService {
  constructor(private readonly bench: Workbench) {}

  /** Checks a saved model by loading it. */
  openModel(file: File, device: DeviceOptions, report: Report): Promise<PackedModel> {
    return this.bench.jobs.run(async (monitor) => {
      const files = await unpack(file, file.name);
      const model = await this.bench.load(files, device, monitor);
      model.dispose();
      return pack(model.summary, files);
    }, report);
  }

  /** Answers one note of the Use screen's list, with evidence. */
  explain(
    run: StoredModel,
    index: number,
    device: DeviceOptions,
    report?: Report,
  ): Promise<Prediction> {
    return this.bench.jobs.run(async (monitor) => {
      const { answers } = this.bench.project;
      const model = await storedModel(this.bench, run, device, monitor);
      const { document } = await answers.get(run.id, index);
      const [prediction] = await model.predict([asAsked(document, index)], monitor, {
        evidence: true,
      });
      await answers.record(run.id, model.summary.task, [prediction]);
      return prediction;
    }, report);
  }

  /** Answers every note of that list that has no answer yet. */
  answerAll(run: StoredModel, device: DeviceOptions, report: Report): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      const { answers } = this.bench.project;
      const model = await storedModel(this.bench, run, device, monitor);
      const total = (await answers.tally(run.id)).characters;
      let done = 0;
      for (let piece = await answers.pending(run.id, 0); piece.length > 0;) {
        const size = characters(piece);
        const predictions = await model.predict(piece, {
          signal: monitor.signal,
          onProgress: ({ fraction }) =>
            monitor.onProgress({ stage: 'answering', fraction: (done + fraction * size) / total }),
        });
        await answers.record(run.id, model.summary.task, predictions);
        done += size;
        piece = await answers.pending(run.id, Number(piece[piece.length - 1].id));
      }
    }, report);
  }

  /** Empties that list in its turn, so that no answer under way lands on a later note. */
  clear(): Promise<void> {
    return this.bench.jobs.run(() => this.bench.project.answers.clear());
  }
}
