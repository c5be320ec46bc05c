/** What a test of this computer finds. This file is safe to import without TensorFlow.js. */

/** Tokens a second, with the default base model and options. */
export interface Rates {
  readonly reading: number;
  readonly training: number;
}

export interface CpuReport {
  readonly description: string;
  /** Whether the host can start threads at all. */
  readonly threaded: boolean;
  readonly int8: Rates;
  readonly f32: Rates;
}

export type GpuReport =
  | { readonly state: 'unsupported' | 'no-adapter' }
  | { readonly state: 'software'; readonly description: string }
  | { readonly state: 'failed'; readonly description: string; readonly reason: string }
  | { readonly state: 'right' | 'wrong'; readonly description: string; readonly f32: Rates };

export interface ComputerReport {
  /** Milliseconds since 1970. */
  readonly tested: number;
  readonly cpu: CpuReport;
  readonly gpu: GpuReport;
}
