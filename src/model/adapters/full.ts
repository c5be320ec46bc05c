import * as tf from '@tensorflow/tfjs';
import { UserError } from '../../errors.ts';
import { sum } from '../../numbers.ts';
import { HEAP_BYTES } from '../../tensor/cpu/heap.ts';
import { deviceRoom } from '../../tensor/room.ts';
import type { Adapter } from '../adapter.ts';
import type { Checkpoint } from '../checkpoint.ts';
import type { Config } from '../config.ts';
import { checkpointTensors, type CheckpointTensor } from '../modules.ts';
import { lowestOf } from './targets.ts';

/** Each parameter is held as itself, in the optimiser's vector, as two moments and two gradients. */
export const BYTES_TO_TRAIN = 24;
/** Of the CPU's memory. The rest is for the frozen checkpoint and a micro-batch's activations. */
const HEAP_SHARE = 0.6;

/**
 * What full fine-tuning trains: the top `layers` blocks, or else everything but the table of words.
 * Only the rows of words in the notes would change there, so a saved table would list those words.
 */
export function tunedTensors(config: Config, layers?: number): CheckpointTensor[] {
  const words = `${config.architecture.tables.words}.weight`;
  const lowest = layers === undefined ? -1 : Math.max(0, config.layers - layers);
  return checkpointTensors(config).filter(({ name, layer }) => name !== words && layer >= lowest);
}

export function countParameters(tensors: readonly CheckpointTensor[]): number {
  return sum(tensors, ({ shape }) => tf.util.sizeFromShape(shape));
}

/** Full fine-tuning, on copies, so that other adapters can go on using the checkpoint. */
export async function fullAdapter(
  tuned: readonly CheckpointTensor[],
  read: (name: string, shape: number[]) => Float32Array | Promise<Float32Array>,
): Promise<Adapter> {
  const values: Float32Array[] = [];
  for (const { name, shape } of tuned) values.push(await read(name, shape));
  const tensors = Object.fromEntries(
    tuned.map(({ name, shape }, i) => [name, tf.tensor(values[i], shape)]),
  );
  return {
    tensors,
    peftConfig: {},
    lowestLayer: Math.max(0, lowestOf(tuned)),
    replacement: (name) => tensors[name],
  };
}

/** Refuses to begin what the device cannot hold, and says how many layers it can. */
export function checkRoomToTune(
  { config, source, precision }: Pick<Checkpoint, 'config' | 'source' | 'precision'>,
  layers?: number,
): void {
  const room = deviceRoom(precision);
  const most =
    room.kind === 'cpu' ? (HEAP_SHARE * HEAP_BYTES) / BYTES_TO_TRAIN : room.bufferBytes / 4;
  const size = (count?: number): number => countParameters(tunedTensors(config, count));
  if (size(layers) <= most) return;
  let fitting = 0;
  while (fitting < config.layers && size(fitting + 1) <= most) fitting++;
  const millions = (count: number): string => `${Math.floor(count / 1e6)} million`;
  throw new UserError(
    `That would train ${millions(size(layers))} parameters of ${source.name}, and this device has room for ${millions(most)}; ${fitting > 0 ? `set layers to ${fitting} or fewer, or ` : ''}choose the lora method.`,
  );
}
