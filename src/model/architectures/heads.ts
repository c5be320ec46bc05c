/** How to describe the heads that Transformers puts on an architecture: what their parts are named, and how they join. */
import { z } from 'zod';
import type { Activation } from '../../tensor/kernels.ts';
import type { ReadSetting } from './settings.ts';
import type { Config } from '../config.ts';
import { linearPart, type NormPart, type ProductPart } from '../layout.ts';

/** A square product, an activation and perhaps a norm, which come before a head's outputs. */
export interface Transform {
  readonly parts: { readonly dense: ProductPart; readonly norm?: NormPart };
  readonly activation: Activation;
}

export interface LanguageDescription {
  readonly transform?: Transform;
  /** The module with a row for each token. Its weight is absent if it is `tied` to the table of words. */
  readonly decoder: string;
  readonly tied: boolean;
  /** The names that its bias may have. None if it has no bias. */
  readonly biases: readonly string[];
  /** The rest of each row, stored as columns, where the table of words is narrower than the states. */
  readonly rest?: string;
}

export interface TaskDescription {
  /** Which of a sequence's states is read. Without it, each is read by itself. */
  readonly pooling?: 'first' | 'last' | 'mean';
  readonly transform?: Transform;
  readonly output: string;
  readonly unbiased?: boolean;
}

export interface Heads {
  readonly language: LanguageDescription;
  readonly sequence: TaskDescription;
  readonly token: TaskDescription;
  readonly answer: TaskDescription;
}

export function transform(
  { width, epsilon }: Config,
  dense: string,
  activation: Activation,
  norm?: string,
  biased = { dense: true, norm: true },
): Transform {
  const normPart: NormPart | undefined = norm
    ? { kind: 'norm', name: norm, width, epsilon, biased: biased.norm }
    : undefined;
  return {
    parts: { dense: linearPart(dense, width, width, biased.dense), norm: normPart },
    activation,
  };
}

export const isTied = (read: ReadSetting, usual = true): boolean =>
  read('tie_word_embeddings', z.boolean().default(usual));

export const BY_TOKEN = { token: { output: 'classifier' }, answer: { output: 'qa_outputs' } };
