import type { Tensor2D } from '@tensorflow/tfjs';
import { Adapted } from '../adapted.ts';
import type { Transform } from '../architectures/heads.ts';
import type { Originals } from '../originals.ts';
import { WeightReader } from '../weights.ts';

/** No adapter of the body changes a head. */
export const UNADAPTED = new Adapted(undefined, undefined);

export function hasTransform(originals: Originals, transform: Transform | undefined): boolean {
  return !transform || originals.has(`${transform.parts.dense.modules[0].name}.weight`);
}

export async function loadTransform(
  reader: WeightReader,
  transform: Transform | undefined,
): Promise<(states: Tensor2D, run?: Adapted) => Tensor2D> {
  if (!transform) return (states) => states.clone();
  const { dense, norm } = await reader.load(transform.parts);
  return (states, run = UNADAPTED) => {
    const activated = run.dense(states, dense, transform.activation);
    return norm ? run.norm(activated, norm) : activated;
  };
}

/** Heads are small and decide the answer, so they stay in f32. A failed load leaves nothing behind. */
export async function readHead<Head>(
  originals: Originals,
  read: (reader: WeightReader) => Promise<Head>,
): Promise<Head> {
  const reader = new WeightReader(originals, 'f32');
  try {
    return await read(reader);
  } catch (error) {
    reader.dispose();
    throw error;
  }
}
