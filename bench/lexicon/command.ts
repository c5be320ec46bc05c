/** `bedside match` as a user runs it: a fresh process, from files to a file. */
import { execFile } from 'node:child_process';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sum } from '../../src/numbers.ts';
import { Random } from '../../src/random.ts';
import { scratchFolder } from '../harness/commands.ts';
import { readNotes } from '../harness/notes.ts';
import { ROOT } from '../harness/paths.ts';
import type { Context, Reading } from '../harness/row.ts';
import { REPORT_PEAK } from '../shared/peak.js';
import { timed } from '../shared/timed.ts';

const TERMS_A_CONCEPT = 2;

async function match(
  folder: string,
  texts: readonly string[],
  lexicon: string,
): Promise<{ seconds: number; peakMegabytes: number; output: string }> {
  const [notes, out] = ['notes.ndjson', 'spans.out.jsonl'].map((name) => join(folder, name));
  await writeFile(notes, texts.map((text) => `${JSON.stringify({ text })}\n`).join(''));
  const command = [
    join(ROOT, 'bin/bedside.js'),
    'match',
    notes,
    '--out',
    out,
    '--lexicon',
    lexicon,
  ];
  const { seconds, value } = await timed(() =>
    promisify(execFile)(process.execPath, ['--import', REPORT_PEAK, ...command]),
  );
  const peakMegabytes = (Number(value.stdout) * 1024) / 1e6;
  return { seconds, peakMegabytes, output: await readFile(out, 'utf8') };
}

export async function matchCommand(context: Context): Promise<Reading> {
  const once = (await readNotes(context, 'train')).map(({ text }) => text);
  const texts = Array.from({ length: context.quick ? 1 : 10 }, () => once).flat();
  const [folder, lexicon] = [await scratchFolder(context), join(context.data, 'lexicons')];
  const { seconds, peakMegabytes } = await match(folder, texts, lexicon);
  const startUp = await match(folder, texts.slice(0, 1), lexicon);
  const joined = texts.join(' ').replace(/\s/g, ' ').slice(0, 2e6);
  const longest = await match(folder, [joined], lexicon);
  const megabytes = sum(texts.map((text) => Buffer.byteLength(text))) / 1e6;
  return {
    ...{ ours: megabytes / seconds, peer: 1, megabytes, seconds, peakMegabytes },
    secondsForOneNote: startUp.seconds,
    secondsForLongestNote: longest.seconds,
  };
}

/** Made-up UMLS files, with terms of 2 to 7 words from a vocabulary that grows as UMLS's does. */
export async function millionTerms(context: Context): Promise<Reading> {
  const [folder, umls] = [await scratchFolder(context), await scratchFolder(context)];
  const random = new Random(0);
  const word = (): string =>
    Math.floor(1e6 ** random.uniform() + 1e8)
      .toString(26)
      .replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]);
  const terms = context.quick ? 10_000 : 1_000_000;
  let [term, cui] = ['', ''];
  for (let done = 0; done < terms;) {
    const [names, types] = [[] as string[], [] as string[]];
    while (names.length < 10_000) {
      cui = `C${String(Math.floor(done / TERMS_A_CONCEPT)).padStart(7, '0')}`;
      term = Array.from({ length: 2 + (done % 6) }, word).join(' ');
      names.push(`${cui}|ENG|S|L0|VO|S0|Y|A${done}||||SRC|PT|${done}|${term}|0|N||\n`);
      if (done++ % TERMS_A_CONCEPT === 0) types.push(`${cui}|T047|B2|Disease or Syndrome|AT0||\n`);
    }
    await appendFile(join(umls, 'MRCONSO.RRF'), names.join(''));
    await appendFile(join(umls, 'MRSTY.RRF'), types.join(''));
  }
  const { seconds, peakMegabytes, output } = await match(folder, [`Has ${term}.`], umls);
  if (!output.includes(cui)) throw new Error('The last term was not found.');
  return { ours: peakMegabytes, peer: 1000, terms, seconds };
}
