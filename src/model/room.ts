/** Refuses a model that a device cannot hold, from its configuration alone. */
import { UserError } from '../errors.ts';
import { HEAP_BYTES } from '../tensor/cpu/heap.ts';
import type { Room } from '../tensor/room.ts';
import { USE_THE_CPU } from '../tensor/webgpu/faults.ts';
import type { Config } from './config.ts';
import { productSizes } from './layout.ts';

/** Throws if the checkpoint is of no use, so that its weights are not fetched. */
export type Accept = (config: Config) => void;

export function checkRoom(name: string, config: Config, room: Room): void {
  const sizes = productSizes(config);
  if (room.kind === 'webgpu') {
    const needed = 4 * Math.max(config.vocabulary * config.wordWidth, ...sizes);
    if (needed <= room.bufferBytes) return;
    throw new UserError(
      `${name} needs a buffer of ${Math.ceil(needed / 2 ** 20)} MiB, and this graphics card allows ${Math.floor(room.bufferBytes / 2 ** 20)} MiB; ${USE_THE_CPU}`,
    );
  }
  // The table of words stays outside the heap.
  const needed = room.bytesPerWeight * sizes.reduce((sum, size) => sum + size, 0);
  if (needed < HEAP_BYTES) return;
  const remedy =
    room.bytesPerWeight === 4 ? 'int8 precision or a smaller model' : 'a smaller model';
  throw new UserError(
    `${name} needs ${(Math.ceil((10 * needed) / 2 ** 30) / 10).toFixed(1)} GiB for its layers, and the CPU back end has ${HEAP_BYTES / 2 ** 30} GiB; choose ${remedy}.`,
  );
}

/** The app stores a model before a device is chosen, so it asks only that the CPU could hold it. */
export function checkRoomInApp(name: string, config: Config): void {
  checkRoom(name, config, { kind: 'cpu', bytesPerWeight: 1 });
}
