import { embed } from '../../tensor/ops/embed.ts';
import type { Adapter, TensorSource, Virtual } from '../adapter.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { indices } from '../input.ts';
import { startingIds, valuesOf, VIRTUAL_KEY, virtualPeftConfig } from './virtual.ts';

/** Prompt tuning: `count` learned vectors before every sequence. */
export async function promptAdapter(
  checkpoint: Checkpoint,
  count: number,
  source: TensorSource,
): Promise<Adapter & { prompt: Virtual }> {
  const { config, weights } = checkpoint;
  const initial = await valuesOf(() =>
    embed(weights.words, indices(startingIds(checkpoint, count))),
  );
  const prompt = source(VIRTUAL_KEY, [count, config.wordWidth], () => initial);
  return {
    prompt: { length: count, compute: () => prompt },
    lowestLayer: 0,
    tensors: { [VIRTUAL_KEY]: prompt },
    peftConfig: virtualPeftConfig('PROMPT_TUNING', count, config),
  };
}
