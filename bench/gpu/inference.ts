/** Text to embeddings on Dawn, with random weights and random words. */
import { Random } from '../../src/random.ts';
import type { Remote } from '../harness/remote.ts';
import { alternate, fastest, fastestBatch, medians } from '../harness/rounds.ts';
import type { Context, Row } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { worstCosine } from '../shared/numbers.ts';
import type { InferenceSides } from './inference-sides.ts';
import { onAdapter } from './on-adapter.ts';
import type { Dtype } from './onnx-graph.ts';
import { randomIds, wordOf, type RandomModel } from './random-model.ts';
import type { TrainingSides } from './training-sides.ts';

/** About the lengths of real notes once they are cut into windows. */
const FULL = { count: 128, shortest: 200, longest: 510 };
const SMALL = { count: 2, shortest: 6, longest: 14 };

interface Peer {
  readonly dtype: Dtype;
  readonly batch: number;
  embed(): ReturnType<InferenceSides['embedPeer']>;
}

export async function gpuInference(
  context: Context,
  model: RandomModel,
  start: () => Promise<Remote<InferenceSides & TrainingSides>>,
): ReturnType<Row['measure']> {
  const ours = await start();
  const adapter = await ours.adapter();
  return onAdapter(context, adapter, async (small) => {
    const { count, shortest, longest } = small ? SMALL : FULL;
    const random = new Random(1);
    const passages = Array.from({ length: count }, () => ({
      ids: randomIds(random, shortest + random.below(longest - shortest + 1)),
    }));
    const texts = passages.map(({ ids }) => ids.map(wordOf).join(' '));
    const tokens = countTokens(passages);

    const tuned = async (dtype: Dtype): Promise<Peer> => {
      const side = await start();
      await side.openTransformers(model, dtype);
      const batch = await fastestBatch({ ...context, quick: small }, async (size) => {
        // The first pass compiles shaders.
        await side.embedPeer(texts, size);
        return (await side.embedPeer(texts, size)).seconds;
      });
      return { dtype, batch, embed: () => side.embedPeer(texts, batch) };
    };
    const peers = [await tuned('fp32')];
    if (adapter?.f16) peers.push(await tuned('fp16'));
    const { embed, ...peerSettings } = await fastest(
      peers,
      async (peer) => (await peer.embed()).seconds,
    );

    await ours.openEngine(model);
    const both = worstCosine((await ours.embedOurs(texts)).value, (await embed()).value);
    const rounds = await alternate(context, small ? 1 : 5, {
      ours: async () => tokens / (await ours.embedOurs(texts)).seconds,
      peer: async () => tokens / (await embed()).seconds,
    });
    return {
      ...medians(rounds),
      work: { texts: count, tokens },
      peerSettings,
      accuracy: { measure: 'worst cosine between the two sides', both },
    };
  });
}
