import { isTooLong, MAX_NOTE_LENGTH } from '../../data/limits.ts';
import { UserError } from '../../errors.ts';
import type { PackedModel, SavedRun } from '../../store/records.ts';
import type { Prediction } from '../../tasks/types.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { pack, unpack } from './packing.ts';
import type { Report } from './protocol.ts';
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

  predict(
    { id, archive }: Pick<SavedRun, 'id' | 'archive'>,
    text: string,
    device: DeviceOptions,
    report: Report,
  ): Promise<Prediction> {
    return this.bench.jobs.run(async (monitor) => {
      if (isTooLong(text)) {
        const limit = MAX_NOTE_LENGTH.toLocaleString('en');
        throw new UserError(`This note is over the limit of ${limit} characters; shorten it.`);
      }
      const files = (): ReturnType<typeof unpack> => unpack(archive, 'The stored model');
      const model = await this.bench.model(id, files, device, monitor);
      const [prediction] = await model.predict([{ id: 'note', text }], monitor);
      return prediction;
    }, report);
  }
}
