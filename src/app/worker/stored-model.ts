import type { SavedRun } from '../../store/records.ts';
import type { Model } from '../../tasks/engine.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { unpack } from './packing.ts';
import type { JobMonitor } from './protocol.ts';
import type { Workbench } from './workbench.ts';

/** The model stays loaded by its id, so that must differ when `changes` do. */
export interface StoredModel extends Pick<SavedRun, 'id' | 'archive'> {
  /** Options in place of the saved ones. */
  readonly changes?: Record<string, unknown>;
}

export function storedModel(
  bench: Workbench,
  run: StoredModel,
  device: DeviceOptions,
  monitor: JobMonitor,
): Promise<Model> {
  return bench.model(
    run.id,
    () => unpack(run.archive, 'The stored model'),
    device,
    monitor,
    run.changes,
  );
}
