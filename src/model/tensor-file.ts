/** What the readers of every weights format have in common. */
import type { Bytes } from '../data/table.ts';
import { UserError } from '../errors.ts';

export interface StoredTensor {
  readonly shape: number[];
  readonly values: Float32Array;
}

/** Reads each tensor only when asked, so that a checkpoint is never in memory twice. */
export interface TensorFile {
  readonly name: string;
  /** Its values are near to those that its hash stands for, and not the same: see rounded.ts. */
  readonly rounded?: boolean;
  /** Those of its floating-point tensors. */
  keys(): string[];
  has(key: string): boolean;
  read(key: string): Promise<StoredTensor>;
}

/** Fewer than asked for, where the file ends first. */
export async function readBytes(file: Bytes, start: number, length: number): Promise<DataView> {
  return new DataView(await file.slice(start, start + length).arrayBuffer());
}

export function brokenFileError(name: string, problem: string): UserError {
  return new UserError(`${name} ${problem}; fetch or copy it again.`);
}

export function noTensorError(name: string, key: string): UserError {
  return new UserError(
    `${name} has no floating-point tensor "${key}"; use a complete, unquantised model.`,
  );
}
