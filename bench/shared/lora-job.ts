/** The training that both sides do: LoRA on query and value, under a linear head on the mean state. */
export interface LoraJob {
  /** Token ids without the special ones, and a class. */
  readonly examples: readonly { readonly ids: number[]; readonly label: number }[];
  readonly classes: number;
  /** The adapter's rate. With 0, the checkpoint's own dropout is off too. */
  readonly dropout: number;
  readonly rank: number;
  readonly alpha: number;
  readonly rate: number;
}

export const LORA = { rank: 8, alpha: 16, rate: 1e-3, dropout: 0.1 };

/** The trained tensors under PEFT's keys, and `head`. */
export type State = Record<string, number[]>;

/** Examples whose gradient is compared. */
export const CHECKED_EXAMPLES = 4;
