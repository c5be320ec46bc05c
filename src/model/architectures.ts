/** An architecture is a description over the one block in `block.ts`: mostly, what things are named. */
import { BERT } from './architectures/bert.ts';
import type { Architecture } from './architectures/description.ts';
import { DISTILBERT } from './architectures/distilbert.ts';
import { GPT2 } from './architectures/gpt2.ts';
import { LLAMA } from './architectures/llama.ts';
import { LONGFORMER } from './architectures/longformer.ts';
import { MEGATRON_BERT } from './architectures/megatron-bert.ts';
import { MOBILEBERT } from './architectures/mobilebert.ts';
import { MODERNBERT } from './architectures/modernbert.ts';
import { MPNET } from './architectures/mpnet.ts';
import { ROBERTA } from './architectures/roberta.ts';

/** What the linear layers of a block do, whatever an architecture calls them. */
export const PROJECTIONS = ['query', 'key', 'value', 'output', 'expand', 'contract'] as const;
export type Projection = (typeof PROJECTIONS)[number];

const ALL = [
  BERT,
  DISTILBERT,
  ROBERTA,
  MEGATRON_BERT,
  MPNET,
  MOBILEBERT,
  LONGFORMER,
  MODERNBERT,
  GPT2,
  LLAMA,
];

export const ARCHITECTURES: ReadonlyMap<string, Architecture> = new Map(
  ALL.map((each) => [each.type, each]),
);

/** "BERT, DistilBERT or ...", for a sentence. */
export const ARCHITECTURE_TITLES = ALL.map(({ title }) => title)
  .join(', ')
  .replace(/, (?=[^,]*$)/, ' or ');
