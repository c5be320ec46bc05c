/** Text to embeddings in Chromium, against Transformers.js. */
import type { DeviceOptions } from '../../src/tensor/options.ts';
import { Browser } from '../harness/browser.ts';
import type { Dtype } from '../harness/models.ts';
import { LONGEST, readPassages } from '../harness/notes.ts';
import { alternate, fastestBatch, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { TransformersPeer } from './transformers-peer.ts';

export interface Inference extends DeviceOptions {
  readonly model: string;
  /** The peer's precisions, of which it gets the fastest. */
  readonly dtypes: readonly Dtype[];
  /** About how many to read in a round. */
  readonly tokens: number;
  readonly longest?: number;
}

export async function inference(
  context: Context,
  { model, dtypes, tokens: wanted, longest = LONGEST, device = 'cpu', precision }: Inference,
): Promise<Reading> {
  const least = context.quick ? wanted / 20 : wanted;
  const passages = await readPassages(context, model, longest, (all) => countTokens(all) >= least);
  const tokens = countTokens(passages);
  const browser = await Browser.open(context, ['bedside', 'transformers']);
  const rival = new TransformersPeer(context, browser, model, passages);
  const { texts } = rival;

  const setting = await rival.fastest(
    await rival.settings(dtypes, device === 'cpu' ? 'wasm' : 'webgpu'),
    async ({ api }) => (await api.embed(texts.slice(0, Math.ceil(texts.length / 2)), 1)).seconds,
  );
  const peer = await rival.open(setting);
  const batch = await fastestBatch(context, async (size) => {
    // A GPU compiles shaders for each new shape.
    if (device === 'webgpu') await peer.api.embed(texts, size);
    return (await peer.api.embed(texts, size)).seconds;
  });

  const ours = await browser.tab('bedside');
  const { description } = await ours.api.open({ device, precision, threads: context.threads });
  const { value: ourVectors } = await ours.api.embed(texts, model);
  let peerVectors: number[][] = [];
  const rounds = await alternate(context, 5, {
    ours: async () => tokens / (await ours.api.embed(texts, model)).seconds,
    async peer() {
      const { seconds, value } = await peer.api.embed(texts, batch);
      peerVectors = value;
      return tokens / seconds;
    },
  });
  return {
    ...medians(rounds),
    device: description,
    work: { texts: texts.length, tokens, longest },
    peerSettings: { version: peer.version, ...setting, batch },
    accuracy: await rival.accuracy(ourVectors, peerVectors),
  };
}
