/** The language head that pre-training tunes: the checkpoint's own, or a new one on its table of words. */
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../../errors.ts';
import type { Adapter } from '../../model/adapter.ts';
import { fullAdapter } from '../../model/adapters/full.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { headsOf } from '../../model/heads/descriptions.ts';
import { hasLanguageHead, loadLanguageHead } from '../../model/heads/language.ts';
import { partsOf } from '../../model/layout.ts';
import { tensorsOf, type CheckpointTensor } from '../../model/modules.ts';
import { Originals } from '../../model/originals.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import { storedValues } from '../adapter-files.ts';
import { disposeAdapter } from '../adapters.ts';
import { overlaid } from '../exchange/tensors.ts';

/**
 * Only the transform trains. A row or a bias for each token would show which words the notes have.
 */
export interface TunedHead {
  readonly isNew: boolean;
  readonly tuned: Adapter;
  losses(states: Tensor2D, targets: Int32Array): Tensor1D;
  /** The tensors that have trained, and all those of a new head. */
  stored(): Promise<StoredTensors>;
  dispose(): void;
}

export async function openHead(checkpoint: Checkpoint): Promise<TunedHead> {
  const { config, source, tokenizer } = checkpoint;
  if (!config.architecture.causal && tokenizer.mask === undefined) {
    throw new UserError(
      `The vocabulary of ${source.name} has no mask token; choose another model.`,
    );
  }
  const { transform } = headsOf(checkpoint).language;
  const trained = partsOf(transform?.parts).flatMap((part) => tensorsOf(part, config.layers));
  // A decoder's head is nothing but a row for each token, so one that lacks it is refused on loading.
  const isNew = transform !== undefined && !hasLanguageHead(checkpoint);
  const added = isNew ? await newHead(checkpoint, trained) : {};
  const file = overlaid(checkpoint.originals.file, added);
  const originals = new Originals(file, config.architecture.prefix);
  const head = await loadLanguageHead({ ...checkpoint, originals });
  const tuned = await fullAdapter(trained, async (name, shape) =>
    (await originals.read(name, shape)).values.slice(),
  );
  return {
    isNew,
    tuned,
    losses: (states, targets) => head.losses(states, targets, tuned),
    stored: async () => ({ ...added, ...(await storedValues(tuned)) }),
    dispose() {
      head.dispose();
      disposeAdapter(tuned);
    },
  };
}

/** It starts by scoring each token by the likeness of its embedding to the state. */
async function newHead(
  checkpoint: Checkpoint,
  transform: readonly CheckpointTensor[],
): Promise<StoredTensors> {
  const { config, originals, weights } = checkpoint;
  const { decoder, tied, biases, rest } = headsOf(checkpoint).language;
  const { width, wordWidth, architecture } = config;
  const [size] = weights.words.shape;
  const head: StoredTensors = {};
  const add = (name: string, shape: number[], value = (_index: number): number => 0): void => {
    const length = shape.reduce((product, side) => product * side);
    head[name] = { shape, values: new Float32Array(length).map((_, i) => value(i)) };
  };
  for (const { name, shape, kind } of transform) {
    add(name, shape, (i) =>
      Number(kind === 'gain' || (kind === 'weight' && i % (width + 1) === 0)),
    );
  }
  for (const name of biases) add(name, [size]);
  if (rest && width > wordWidth) add(rest, [width - wordWidth, size]);
  if (!tied)
    head[`${decoder}.weight`] = await originals.read(`${architecture.tables.words}.weight`);
  return head;
}
