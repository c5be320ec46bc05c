/** From text to spans, against every lexicon in the data folder, on one thread. */
import { join } from 'node:path';
import { findConcepts } from '../../src/lexicon/lexicon.ts';
import { openLexiconFiles } from '../../src/node/lexicon-files.ts';
import { sum } from '../../src/numbers.ts';
import { readNotes } from '../harness/notes.ts';
import { alternate, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';
import { median } from '../shared/numbers.ts';
import { timed, type Timed } from '../shared/timed.ts';
import { startSpacy } from './peer.ts';

export async function matching(context: Context): Promise<Reading> {
  const notes = await readNotes(context, 'test');
  const texts = notes.slice(0, context.quick ? 20 : undefined).map(({ text }) => text);
  const megabytes = sum(texts.map((text) => Buffer.byteLength(text))) / 1e6;
  const lexicon = await openLexiconFiles([join(context.data, 'lexicons')]);
  const spacy = await startSpacy(context);
  await spacy.load([...lexicon.concepts()], texts);

  const over = (find: (text: string) => unknown[]) => () =>
    timed(() => sum(texts.map((text) => find(text).length)));
  const rate = (run: () => Promise<Timed<number>>) => async () => megabytes / (await run()).seconds;
  const [ours, peer] = [over((text) => lexicon.match(text)), () => spacy.match()];
  const spans = { ours: (await ours()).value, peer: (await peer()).value };
  const { withContext, approximate, ...rounds } = await alternate(context, 3, {
    ours: rate(ours),
    peer: rate(peer),
    withContext: rate(over((text) => findConcepts(lexicon, text))),
    approximate: rate(over((text) => lexicon.match(text, { approximate: true }))),
  });
  return {
    ...medians(rounds),
    withContext: median(withContext),
    approximate: median(approximate),
    work: { texts: texts.length, megabytes, ...lexicon.size, spans },
  };
}
