/** The engine worker's side of the Concepts screen. */
import type { DeviceOptions } from '../../../tensor/options.ts';
import type { Report } from '../../worker/protocol.ts';
import { storedModel, type StoredModel } from '../../worker/stored-model.ts';
import type { Workbench } from '../../worker/workbench.ts';
import type { Wanted } from '../protocol.ts';

export class ConceptReader {
  constructor(private readonly bench: Workbench) {}

  /** Each piece is kept as it is read, so a stop loses little. */
  read(run: StoredModel, wanted: Wanted, device: DeviceOptions, report?: Report): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      const { concepts } = this.bench.project;
      let { piece, left } = await concepts.unread(run.id, wanted);
      if (left === 0) return;
      const total = left;
      const model = (await storedModel(this.bench, run, device, monitor)).as('concepts');
      for (; left > 0; { piece, left } = await concepts.unread(run.id, wanted)) {
        monitor.onProgress({ stage: 'reading', fraction: Math.max(1 - left / total, 0) });
        const predictions = await model.predict(piece, { signal: monitor.signal });
        await concepts.record(run.id, predictions);
      }
    }, report);
  }
}
