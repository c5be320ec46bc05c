import { BERT, bertSettings } from './bert.ts';
import type { Architecture } from './description.ts';
import { ROBERTA } from './roberta.ts';
import { only } from './settings.ts';

const BUCKETS = 32;
const REACH = 128;

/** Each side has 8 buckets for the nearest distances, and 8 that widen geometrically. */
function bucketOf(distance: number): number {
  const steps = Math.abs(distance);
  const bucket = steps < 8 ? steps : Math.min(15, 8 + Math.floor(2 * Math.log2(steps / 8)));
  return bucket + (distance > 0 ? BUCKETS / 2 : 0);
}

export const MPNET: Architecture = {
  type: 'mpnet',
  title: 'MPNet',
  settings(read) {
    read('relative_attention_num_buckets', only(BUCKETS));
    return bertSettings(read, 2);
  },
  prefix: 'mpnet.',
  tables: { ...BERT.tables, types: undefined },
  distanceBias: {
    name: 'encoder.relative_attention_bias',
    buckets: BUCKETS,
    reach: REACH,
    bucketOf,
  },
  embeddingNorm: BERT.embeddingNorm,
  blocks: BERT.blocks,
  modules: {
    ...BERT.modules,
    qkv: ['attention.attn.q', 'attention.attn.k', 'attention.attn.v'],
    output: 'attention.attn.o',
    attentionNorm: 'attention.LayerNorm',
  },
  doubleSeparator: true,
  heads: ROBERTA.heads,
};
