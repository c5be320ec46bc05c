/** `npm run bench:methods`: every method on 16-shot mtsamples. It prints the table in docs/training.md. */
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { ROOT } from '../harness/paths.ts';
import { say } from '../harness/row.ts';
import { ENTRIES } from './entries.ts';
import { KEPT, keptResult, measure } from './measure.ts';

const list = (text: string): string[] => text.split(',').map((item) => item.trim());

const program = new Command('npm run bench:methods --')
  .option('--only <entries>', 'the entries to run, separated by commas', list, Object.keys(ENTRIES))
  .option('--seed <n>', 'fixes the draw of notes, and the training', '0')
  .option('--no-score', 'only train, which is the part that is timed')
  .option('--data <folder>', 'the folder that holds mtsamples/', join(ROOT, '..', 'shared', 'data'))
  .option('--threads <n>', 'CPU threads', `${Math.min(availableParallelism(), 8)}`)
  .addHelpText('after', `\nEntries: ${Object.keys(ENTRIES).join(', ')}`)
  .addHelpText('after', `Results are kept in ${KEPT}; delete one to take it again.`)
  .parse();
const flags = program.opts<{
  only: string[];
  seed: string;
  score: boolean;
  data: string;
  threads: string;
}>();
const unknown = flags.only.find((name) => !Object.hasOwn(ENTRIES, name));
if (unknown !== undefined) program.error(`There is no entry "${unknown}"; --help lists them.`);
if (!/^\d+$/.test(flags.seed)) program.error('--seed takes a whole number.');
const seed = Number(flags.seed);

const settings = {
  data: resolve(process.env.INIT_CWD ?? '.', flags.data),
  threads: Number(flags.threads),
  quick: false,
  named: true,
};
for (const name of flags.only) {
  say(name);
  await measure(name, seed, settings, flags.score);
}

const figure = (score: number | undefined): string => score?.toFixed(3) ?? '';
const line = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const titles = ['Method', 'Macro-F1', 'Unblended', 'Trained', 'Seconds', 'MB'];
line(titles);
line(titles.map((_, i) => (i === 0 ? '---' : '--:')));
for (const [name, { title }] of Object.entries(ENTRIES)) {
  const result = await keptResult(name, seed);
  if (!result) continue;
  line([
    title,
    figure(result.macroF1),
    figure(result.unblended),
    result.parameters?.toLocaleString('en') ?? '',
    result.seconds.toFixed(0),
    (result.bytes / 1e6).toFixed(result.bytes < 1e5 ? 2 : 1),
  ]);
}
