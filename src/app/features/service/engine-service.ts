/** The engine worker's side of the Features screen. */
import type { PackedModel } from '../../../store/records.ts';
import { parseTaskOptions } from '../../../tasks/options.ts';
import type { DeviceOptions } from '../../../tensor/options.ts';
import { pack as packModel } from '../../worker/packing.ts';
import type { Report } from '../../worker/protocol.ts';
import { storedModel, type StoredModel } from '../../worker/stored-model.ts';
import type { Workbench } from '../../worker/workbench.ts';
import type { Settings } from './records.ts';

export class FeatureReading {
  constructor(private readonly bench: Workbench) {}

  train(
    { pack, thresholds }: Settings,
    device: DeviceOptions,
    report: Report,
  ): Promise<PackedModel> {
    const { bench } = this;
    return bench.jobs.run(async (monitor) => {
      const file = { name: pack.title, blob: new Blob([JSON.stringify(pack)]) };
      // People correct the hardest reports, so a score on some of those would mislead.
      const options = { pack: file, holdout: 0, ...thresholds };
      await bench.useBase(parseTaskOptions('features', options).model, monitor);
      bench.unload();
      const engine = await bench.engine(device);
      const run = await engine.train('features', await bench.project.features.lesson(), options, {
        signal: monitor.signal,
        onProgress: ({ fraction }) => monitor.onProgress({ stage: 'training', fraction }),
      });
      return packModel(run.summary, run.files);
    }, report);
  }

  /** Reads every report that has not been read. Each piece is kept, so a stop loses little. */
  read(run: StoredModel, reports: number, device: DeviceOptions, report: Report): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      const { features } = this.bench.project;
      const model = (await storedModel(this.bench, run, device, monitor)).as('features');
      for (let piece = await features.pending(), last = -1; piece.length > 0;) {
        const [first, { length }] = [Number(piece[0].id), piece];
        if (first <= last) return;
        const onProgress = ({ fraction }: { fraction: number }): void =>
          monitor.onProgress({ stage: 'reading', fraction: (first + fraction * length) / reports });
        const read = await model.predict(piece, { ...monitor, onProgress }, { evidence: true });
        await features.record(
          run.id,
          first,
          read.map(({ evidence = {} }) => evidence),
        );
        [piece, last] = [await features.pending(), first];
      }
    }, report);
  }
}
