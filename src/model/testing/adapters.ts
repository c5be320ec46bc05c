import type { Adapter } from '../adapter.ts';

/** An adapter with only these hooks. */
export const hooked = (hooks: Partial<Adapter>): Adapter => ({
  tensors: {},
  peftConfig: {},
  lowestLayer: 0,
  ...hooks,
});
