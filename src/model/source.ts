import type { Bytes } from '../data/table.ts';

/** A `Blob` is one. */
export interface CheckpointFile extends Bytes {
  text(): Promise<string>;
}

/** A checkpoint's files, wherever the host keeps them: a cache, a folder or browser storage. */
export interface CheckpointSource {
  /** The Hub name or folder, as the user gave it. */
  readonly name: string;
  /** The SHA-256 of the weights, in hexadecimal: see `weightsHash`. */
  hash(): Promise<string>;
  /** A file that is read only as far as it is sliced, or undefined if the checkpoint lacks it. */
  open(file: string): Promise<CheckpointFile | undefined>;
}

export const DEFAULT_CHECKPOINT = 'sentence-transformers/all-MiniLM-L6-v2';

export const CONFIG_FILE = 'config.json';
export const WEIGHTS_FILE = 'model.safetensors';
export const TOKENIZER_FILE = 'tokenizer.json';
/** Read only where there is no tokenizer file. */
export const VOCABULARY_FILES: readonly string[] = ['vocab.txt', 'vocab.json', 'merges.txt'];

/** Every other file that loading may ask for. A checkpoint need not have them all. */
export const FILES_BESIDE_WEIGHTS: readonly string[] = [
  CONFIG_FILE,
  TOKENIZER_FILE,
  'tokenizer_config.json',
  ...VOCABULARY_FILES,
];
