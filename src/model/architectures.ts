/** An architecture is a description over the one block in `block.ts`: mostly, what things are named. */
import { BERT } from './architectures/bert.ts';
import type { Architecture } from './architectures/description.ts';
import { DISTILBERT } from './architectures/distilbert.ts';
import { MEGATRON_BERT } from './architectures/megatron-bert.ts';
import { ROBERTA } from './architectures/roberta.ts';

/** What the linear layers of a block do, whatever an architecture calls them. */
export const PROJECTIONS = ['query', 'key', 'value', 'output', 'expand', 'contract'] as const;
export type Projection = (typeof PROJECTIONS)[number];

/** By `model_type` in config.json. */
export const ARCHITECTURES: ReadonlyMap<string, Architecture> = new Map([
  ['bert', BERT],
  ['distilbert', DISTILBERT],
  ['roberta', ROBERTA],
  ['megatron-bert', MEGATRON_BERT],
]);

/** "BERT, DistilBERT or ...", for a sentence. */
export const ARCHITECTURE_TITLES = Array.from(ARCHITECTURES.values(), ({ title }) => title)
  .join(', ')
  .replace(/, (?=[^,]*$)/, ' or ');
