/** The peak memory of a run, from a model's configuration alone. */
import { BYTES_TO_TRAIN, countParameters, tunedTensors } from '../model/adapters/full.ts';
import type { Config } from '../model/config.ts';
import { batchTokens } from '../tensor/device.ts';
import type { Room } from '../tensor/room.ts';
import type { AdapterKind } from '../train/methods.ts';
import { weightsOf } from './shape.ts';

/** What a run asks of the memory. */
export interface Load {
  readonly needsBase: boolean;
  readonly adapter?: AdapterKind;
  /** How many blocks adapt, for an adapter that can leave some out. */
  readonly layers?: number;
  /** Of all the notes that it holds, and of those that it trains on. */
  readonly characters?: { readonly all: number; readonly train: number };
  /** For pre-training, the tokens of one pass on the tape. */
  readonly pretraining?: number;
}

const FLOAT = 4;
/** Node, TensorFlow.js, a tokenizer and the kernels' threads. */
const RUNTIME = 150e6;
/** Reading text grows the script's heap to a limit, and the baseline keeps each note's terms. */
const TEXT = { working: 30, mostWorking: 60e6, held: 2, terms: 20, mostTerms: 400e6 };
/** For each weight. It is read as f32, and the system does not get that memory back. */
const READING = 4.5;
/** For each trained weight: its first values, the best ones so far, and the saved file. */
const COPIES = 10;
/** Freed blocks of one size do not all serve another. */
const GAPS = 1.1;
/** The logits of pre-training's head, and their gradient. */
const LOGITS = 2 * 2 ** 24;

/** `onDevice` is the part of `bytes` in the CPU back end's heap, or on the graphics card. */
export function peakMemory(
  config: Config,
  room: Room,
  load: Load,
): { bytes: number; onDevice: number } {
  const { adapter, characters: { all, train } = { all: 0, train: 0 }, pretraining } = load;
  const text =
    Math.min(TEXT.working * all, TEXT.mostWorking) +
    TEXT.held * all +
    Math.min(TEXT.terms * train, TEXT.mostTerms);
  if (!load.needsBase) return { bytes: RUNTIME + text, onDevice: 0 };

  const { width, inner, layers: depth } = config;
  const weights = weightsOf(config);
  const table = FLOAT * config.vocabulary * config.wordWidth;
  const isPartial = adapter === 'lora' || adapter === 'ia3' || adapter === 'full';
  const layers = adapter ? Math.min(depth, (isPartial && load.layers) || depth) : 0;
  const trained = adapter === 'full' ? countParameters(tunedTensors(config, load.layers)) : 0;
  // A CPU packs each frozen weight again, transposed, for the gradient that passes through it.
  const frozen =
    room.kind === 'cpu'
      ? room.bytesPerWeight * weights * (1 + (trained ? 0 : layers / depth))
      : FLOAT * weights + table;
  const tokens = pretraining ?? batchTokens();
  const activations =
    FLOAT * tokens * (GAPS * layers * savedInBlock(config, load) + 5 * width + 2 * inner);
  // The head holds the table, and packs it both ways.
  const head = pretraining ? 3 * table + LOGITS : 0;
  // A new checkpoint's tensors and its file take the place of those that were read.
  const files = pretraining ? 2 * (FLOAT * weights + table) : READING * weights;
  const onDevice = frozen + activations + BYTES_TO_TRAIN * trained + head;
  const beside = RUNTIME + text + table + files + COPIES * trained;
  return { bytes: Math.round(onDevice + beside), onDevice };
}

/** The numbers that a block keeps of each token, for the backward pass. */
function savedInBlock(config: Config, { adapter, pretraining }: Load): number {
  const { width, inner, keyWidth, architecture } = config;
  const qkv = width + 2 * keyWidth;
  // Attention's input and output, those of the two norms, and that of the activation.
  const always = qkv + 3 * width + (architecture.gated ? 2 : 1) * inner;
  // Every product's input, where each has a weight or an update that trains.
  if (adapter === 'full' || pretraining) return always + 2 * width + inner;
  if (adapter === 'ia3') return always + qkv + inner;
  return always + (adapter === 'lora' ? 2 * width : 0);
}
