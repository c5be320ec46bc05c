/** How long one short note takes in Chromium: warm (`latency`), and in a new tab (`cold-start`). */
import type { Calls } from '../browser/page.ts';
import { Browser } from '../harness/browser.ts';
import { EIGHT_BIT } from '../harness/models.ts';
import { readPassages, type Passage } from '../harness/notes.ts';
import { alternate, fastest, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { median } from '../shared/numbers.ts';
import type { Timed } from '../shared/timed.ts';
import { TransformersPeer } from './transformers-peer.ts';

/** Tokens: a few sentences. */
const SHORT = 64;

async function prepare(
  context: Context,
  model: string,
  count: number,
): Promise<{ browser: Browser; rival: TransformersPeer; passages: Passage[] }> {
  const passages = await readPassages(context, model, SHORT, ({ length }) => length === count);
  const browser = await Browser.open(context, ['bedside', 'transformers']);
  return { browser, passages, rival: new TransformersPeer(context, browser, model, passages) };
}

export async function latency(context: Context, model: string): Promise<Reading> {
  const { browser, rival, passages } = await prepare(context, model, context.quick ? 3 : 40);
  type Embed = (texts: string[]) => Promise<Timed<number[][]>>;
  const oneByOne = async (embed: Embed): Promise<Timed<number[][]>> => {
    const all: Timed<number[][]>[] = [];
    for (const text of rival.texts) all.push(await embed([text]));
    return {
      seconds: median(all.map(({ seconds }) => seconds)),
      value: all.flatMap(({ value }) => value),
    };
  };

  const setting = await rival.fastest(
    await rival.settings([...EIGHT_BIT, 'fp32'], 'wasm'),
    async ({ api }) => (await oneByOne((texts) => api.embed(texts, 1))).seconds,
  );
  const [peerTab, ourTab] = [await rival.open(setting), await browser.tab('bedside')];
  const { description } = await ourTab.api.open({ device: 'cpu', threads: context.threads });
  const ours: Embed = (texts) => ourTab.api.embed(texts, model);
  const peer: Embed = (texts) => peerTab.api.embed(texts, 1);
  const accuracy = await rival.accuracy((await oneByOne(ours)).value, (await oneByOne(peer)).value);
  const rounds = await alternate(context, 7, {
    ours: async () => 1000 * (await oneByOne(ours)).seconds,
    peer: async () => 1000 * (await oneByOne(peer)).seconds,
  });
  return {
    ...medians(rounds),
    device: description,
    work: { texts: passages.length, meanTokens: countTokens(passages) / passages.length },
    peerSettings: { version: peerTab.version, ...setting },
    accuracy,
  };
}

export async function coldStart(context: Context, model: string): Promise<Reading> {
  const { browser, rival, passages } = await prepare(context, model, 1);
  const { threads, quick } = context;
  const stored = async (worker: 'bedside' | 'transformers', calls: Calls): Promise<number> => {
    const before = browser.site.modelRequests();
    const milliseconds = await browser.visit(worker, calls);
    if (browser.site.modelRequests() === before) return milliseconds;
    throw new Error(`The ${worker} worker fetched its model rather than find it in storage.`);
  };
  const peerCalls = (setting: object): Calls => [
    ['open', [model, setting, threads]],
    ['embed', [rival.texts, 1]],
  ];
  const ourCalls: Calls = [
    ['open', [{ device: 'cpu', threads }]],
    ['embed', [rival.texts, model]],
  ];

  const setting = await fastest(
    await rival.settings([...EIGHT_BIT, 'fp32'], 'wasm'),
    async (each) => {
      await browser.visit('transformers', peerCalls(each));
      return (await stored('transformers', peerCalls(each))) / 1000;
    },
  );
  // The first visit stores the model, and the next two fill the browser's cache of compiled code.
  for (let visit = 0; visit < (quick ? 1 : 3); visit++) {
    await browser.visit('bedside', ourCalls);
    await browser.visit('transformers', peerCalls(setting));
  }
  const rounds = await alternate(context, 7, {
    ours: () => stored('bedside', ourCalls),
    peer: () => stored('transformers', peerCalls(setting)),
  });
  return { ...medians(rounds), work: { tokens: countTokens(passages) }, peerSettings: setting };
}
