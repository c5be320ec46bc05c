/** Whole notes to tokens in Chromium. Bedside gives offsets too, which the peer cannot. */
import { sum } from '../../src/numbers.ts';
import { Browser } from '../harness/browser.ts';
import { readNotes } from '../harness/notes.ts';
import { alternate, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';

export async function tokenize(context: Context, model: string): Promise<Reading> {
  const notes = await readNotes(context, 'test');
  const texts = notes.slice(0, context.quick ? 20 : undefined).map(({ text }) => text);
  const browser = await Browser.open(context, ['tokenizers']);
  const tabs = { ours: await browser.tab('tokenizers'), peer: await browser.tab('tokenizers') };
  const { value: ours } = await tabs.ours.api.tokenize('ours', model, texts);
  const { value: peer } = await tabs.peer.api.tokenize('peer', model, texts);
  const tokens = sum(ours.map((ids) => ids.split(',').length));
  const rate = (side: keyof typeof tabs) => async () =>
    tokens / (await tabs[side].api.tokenize(side, model, texts)).seconds;
  return {
    ...medians(await alternate(context, 7, { ours: rate('ours'), peer: rate('peer') })),
    work: { texts: texts.length, tokens },
    accuracy: {
      measure: 'share of notes with the same ids on both sides',
      both: ours.filter((ids, i) => ids === peer[i]).length / texts.length,
    },
  };
}
