/** The heads that Transformers puts on each architecture: what their parts are named, and how they join. */
import { z } from 'zod';
import type { Activation } from '../../tensor/kernels.ts';
import { activation, type ReadSetting } from '../architectures/settings.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { settingReader, type Config } from '../config.ts';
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

type Describe = (config: Config, read: ReadSetting) => Heads;

function transform(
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

const flag = (usual: boolean): z.ZodType<boolean> => z.boolean().default(usual);
const isTied = (read: ReadSetting, usual = true): boolean =>
  read('tie_word_embeddings', flag(usual));

const BY_TOKEN = { token: { output: 'classifier' }, answer: { output: 'qa_outputs' } };

const bert: Describe = (config, read) => ({
  ...BY_TOKEN,
  language: {
    transform: transform(
      config,
      'cls.predictions.transform.dense',
      config.activation,
      'cls.predictions.transform.LayerNorm',
    ),
    decoder: 'cls.predictions.decoder',
    tied: isTied(read),
    biases: ['cls.predictions.decoder.bias', 'cls.predictions.bias'],
  },
  sequence: {
    pooling: 'first',
    transform: transform(config, 'pooler.dense', 'tanh'),
    output: 'classifier',
  },
});

const mobileBert: Describe = (config, read) => {
  const heads = bert(config, read);
  const pools = read('classifier_activation', flag(true));
  return {
    ...heads,
    language: { ...heads.language, rest: 'cls.predictions.dense.weight' },
    sequence: { ...heads.sequence, transform: pools ? heads.sequence.transform : undefined },
  };
};

const distilBert: Describe = (config, read) => ({
  ...BY_TOKEN,
  language: {
    transform: transform(config, 'vocab_transform', config.activation, 'vocab_layer_norm'),
    decoder: 'vocab_projector',
    tied: isTied(read),
    biases: ['vocab_projector.bias'],
  },
  sequence: {
    pooling: 'first',
    transform: transform(config, 'pre_classifier', 'relu'),
    output: 'classifier',
  },
});

const roberta: Describe = (config, read) => ({
  ...BY_TOKEN,
  language: {
    transform: transform(config, 'lm_head.dense', 'gelu', 'lm_head.layer_norm'),
    decoder: 'lm_head.decoder',
    tied: isTied(read),
    biases: ['lm_head.decoder.bias', 'lm_head.bias'],
  },
  sequence: {
    pooling: 'first',
    transform: transform(config, 'classifier.dense', 'tanh'),
    output: 'classifier.out_proj',
  },
});

const modernBert: Describe = (config, read) => {
  const head = transform(
    config,
    'head.dense',
    read('classifier_activation', activation('gelu')),
    'head.norm',
    { dense: read('classifier_bias', flag(false)), norm: read('norm_bias', flag(false)) },
  );
  const byToken = { transform: head, output: 'classifier' };
  const pooling = read('classifier_pooling', z.enum(['cls', 'mean']).default('cls'));
  const biases = read('decoder_bias', flag(true)) ? ['decoder.bias'] : [];
  return {
    language: { transform: head, decoder: 'decoder', tied: isTied(read), biases },
    sequence: { ...byToken, pooling: pooling === 'cls' ? 'first' : 'mean' },
    token: byToken,
    answer: byToken,
  };
};

const gpt2: Describe = (_, read) => ({
  ...BY_TOKEN,
  language: { decoder: 'lm_head', tied: isTied(read), biases: [] },
  sequence: { pooling: 'last', output: 'score', unbiased: true },
});

const llama: Describe = (config, read) => ({
  ...gpt2(config, read),
  language: { decoder: 'lm_head', tied: isTied(read, false), biases: [] },
  token: { output: 'score', unbiased: !read('token_classification_bias', flag(true)) },
});

/** By `model_type`. */
const HEADS: Readonly<Record<string, Describe>> = {
  bert,
  'megatron-bert': bert,
  mobilebert: mobileBert,
  distilbert: distilBert,
  roberta,
  mpnet: roberta,
  longformer: roberta,
  modernbert: modernBert,
  gpt2,
  llama,
};

export function headsOf({ config, source }: Pick<Checkpoint, 'config' | 'source'>): Heads {
  return HEADS[config.type](config, settingReader(config, source.name));
}
