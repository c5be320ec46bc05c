/** What a row of the benchmark is, and what it is given. */

export interface Settings {
  readonly data: string;
  readonly threads: number;
  readonly quick: boolean;
  /** Whether the rows were asked for by name. */
  readonly named: boolean;
}

export interface Context extends Settings {
  /** Runs when the row ends, however it ends. The last one added goes first. */
  defer(cleanUp: () => unknown): void;
}

/** The two figures, and whatever else a reader needs to judge them. */
export interface Reading {
  /** Null if Bedside never did what was asked of it. */
  readonly ours: number | null;
  readonly peer: number;
  readonly [detail: string]: unknown;
}

export interface Row {
  readonly name: string;
  readonly unit: 'tokens/s' | 'MB/s' | 'ms' | 's' | 'MB' | '%';
  readonly peerName: string;
  readonly model: string;
  /** The ratio aimed at. */
  readonly target?: number;
  measure(context: Context): Promise<Reading | { notRun: string }>;
}

export function say(message: string): void {
  console.error(message);
}
