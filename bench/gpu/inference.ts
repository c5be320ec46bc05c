/** Text to embeddings on Dawn, with random weights and random words. */
import { Random } from '../../src/random.ts';
import type { Remote } from '../harness/remote.ts';
import { alternate, fastestBatch, medians } from '../harness/rounds.ts';
import type { Context, Row } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { worstCosine } from '../shared/numbers.ts';
import type { InferenceSides } from './inference-sides.ts';
import { onAdapter } from './on-adapter.ts';
import { randomIds, wordOf } from './random-model.ts';
import type { TrainingSides } from './training-sides.ts';

/** About the lengths of real notes once they are cut into windows. */
const FULL = { count: 128, shortest: 200, longest: 510 };
const SMALL = { count: 2, shortest: 6, longest: 14 };

export async function gpuInference(
  context: Context,
  start: () => Promise<Remote<InferenceSides & TrainingSides>>,
): ReturnType<Row['measure']> {
  const ours = await start();
  return onAdapter(context, await ours.adapter(), async (small) => {
    const { count, shortest, longest } = small ? SMALL : FULL;
    const random = new Random(1);
    const passages = Array.from({ length: count }, () => ({
      ids: randomIds(random, shortest + random.below(longest - shortest + 1)),
    }));
    const texts = passages.map(({ ids }) => ids.map(wordOf).join(' '));
    const tokens = countTokens(passages);

    const peer = await start();
    await peer.openTransformers();
    const batch = await fastestBatch({ ...context, quick: small }, async (size) => {
      // The first pass compiles shaders.
      await peer.embedPeer(texts, size);
      return (await peer.embedPeer(texts, size)).seconds;
    });
    await ours.openEngine();
    const both = worstCosine(
      (await ours.embedOurs(texts)).value,
      (await peer.embedPeer(texts, batch)).value,
    );
    const rounds = await alternate(context, small ? 1 : 5, {
      ours: async () => tokens / (await ours.embedOurs(texts)).seconds,
      peer: async () => tokens / (await peer.embedPeer(texts, batch)).seconds,
    });
    return {
      ...medians(rounds),
      work: { texts: count, tokens },
      peerSettings: { dtype: 'fp32', batch },
      accuracy: { measure: 'worst cosine between the two sides', both },
    };
  });
}
