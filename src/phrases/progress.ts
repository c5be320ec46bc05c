import type { Monitor } from '../tasks/types.ts';

/** For a piece of work that takes the whole job's progress from one fraction to another. */
export function partOf({ onProgress, signal, pause }: Monitor, from: number, to: number): Monitor {
  return {
    signal,
    pause,
    onProgress: ({ stage, fraction }) =>
      onProgress?.({ stage, fraction: from + fraction * (to - from) }),
  };
}
