/** Resolves after a while, or never if the question has changed meanwhile. */
type Pause = (milliseconds: number) => Promise<void>;

/**
 * The answer to a question that is asked again whenever the state that it reads changes, for as long
 * as its component lives. The last answer stays until the next comes, and a late one is dropped.
 */
export class Latest<T> {
  value = $state.raw<T>();
  error = $state.raw<unknown>();
  /** The value is that of an earlier question. */
  pending = $state(true);

  /** @param ask Only what it reads before it first waits is followed. It may decline to ask. */
  constructor(ask: (pause: Pause) => Promise<T> | undefined) {
    $effect(() => {
      let current = true;
      const settle = (value?: T, error?: unknown): void => {
        if (current) [this.value, this.error, this.pending] = [value, error, false];
      };
      const pause: Pause = (milliseconds) =>
        new Promise((resolve) => setTimeout(() => current && resolve(), milliseconds));
      this.pending = true;
      ask(pause)?.then(settle, (error: unknown) => settle(undefined, error));
      return () => (current = false);
    });
  }
}
