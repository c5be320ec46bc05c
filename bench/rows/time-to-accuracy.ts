/** How long Bedside trains, on a 16-shot draw, to score what the better Python peer ends at. */
import { splitDocuments } from '../../src/train/splits.ts';
import { Browser } from '../harness/browser.ts';
import { readNotes } from '../harness/notes.ts';
import { say, type Context, type Reading } from '../harness/row.ts';
import { startFewShotPeers } from './few-shot-peers.ts';

const QUICK = { epochs: 1, iterations: 1, longest: 16 };
const EPOCHS = [1, 2, 4, 8, 16];

export async function timeToAccuracy(context: Context, model: string): Promise<Reading> {
  const { quick, threads } = context;
  const [all, everyTest] = [await readNotes(context, 'train'), await readNotes(context, 'test')];
  const { train } = splitDocuments(all, { shots: quick ? 2 : 16, seed: 0, holdout: 0 });
  const test = everyTest.filter((_, i) => !quick || i % 40 === 0);

  const trainPeer = await startFewShotPeers(context, model, train, test);
  const peers = [];
  for (const method of ['lora', 'setfit'] as const) {
    const { seconds, macroF1: score, setting } = await trainPeer(method, quick ? QUICK : {});
    say(`  ${method}: macro-F1 ${score.toFixed(3)} after ${seconds.toFixed(0)} s`);
    peers.push({ method, seconds, macroF1: score, setting });
  }
  const [best] = peers.toSorted((a, b) => b.macroF1 - a.macroF1 || a.seconds - b.seconds);

  const browser = await Browser.open(context, ['bedside']);
  const open = [{ device: 'cpu', threads }] as const;
  // Stores the model, so that no attempt includes its download.
  await browser.visit('bedside', [
    ['open', [...open]],
    ['embed', [[], model]],
  ]);
  const attempts = [];
  for (const epochs of EPOCHS.slice(0, quick ? 1 : undefined)) {
    const { api, close } = await browser.tab('bedside');
    await api.open(...open);
    const attempt = await api
      .trainAndScore(train, test, { model, epochs, holdout: 0 })
      .finally(close);
    say(
      `  ours, epochs ${epochs}: macro-F1 ${attempt.macroF1.toFixed(3)} after ${attempt.seconds.toFixed(0)} s`,
    );
    attempts.push({ epochs, ...attempt });
    if (attempt.macroF1 >= best.macroF1) break;
  }
  const last = attempts[attempts.length - 1];
  const reached = last.macroF1 >= best.macroF1;
  return {
    ours: reached ? last.seconds : null,
    peer: best.seconds,
    peerName: best.method === 'lora' ? 'PEFT LoRA' : 'SetFit',
    reached,
    work: { train: train.length, test: test.length },
    accuracy: { measure: 'macro-F1', ours: last.macroF1, peer: best.macroF1 },
    attempts,
    peers,
  };
}
