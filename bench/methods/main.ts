/** `npm run bench:methods`: every method on 16-shot mtsamples. It prints the table in docs/training.md. */
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { ROOT } from '../harness/paths.ts';
import { say } from '../harness/row.ts';
import { ENTRIES } from './entries.ts';
import { KEPT, keptResult, measure } from './measure.ts';

const SEEDS = [0, 1, 2];
const list = (text: string): string[] => text.split(',').map((item) => item.trim());

const program = new Command('npm run bench:methods --')
  .option('--only <entries>', 'the entries to run, separated by commas', list, Object.keys(ENTRIES))
  .option('--seeds <seeds>', `some of ${SEEDS.join()}`, list, ['0'])
  .option('--no-score', 'only train, which is the part that is timed')
  .option('--data <folder>', 'the folder that holds mtsamples/', join(ROOT, '..', 'shared', 'data'))
  .option('--threads <n>', 'CPU threads', `${Math.min(availableParallelism(), 8)}`)
  .addHelpText('after', `\nResults are kept in ${KEPT}; delete one to take it again.`)
  .parse();
const flags = program.opts<{
  only: string[];
  seeds: string[];
  score: boolean;
  data: string;
  threads: string;
}>();
const unknown = flags.only.find((name) => !Object.hasOwn(ENTRIES, name));
if (unknown !== undefined) program.error(`There is no entry "${unknown}"; --help lists them.`);
const seeds = flags.seeds.map(Number);
if (!seeds.every((seed) => SEEDS.includes(seed))) program.error(`The seeds are ${SEEDS.join()}.`);

const settings = {
  data: resolve(process.env.INIT_CWD ?? '.', flags.data),
  threads: Number(flags.threads),
  quick: false,
  named: true,
};
for (const name of flags.only) {
  for (const seed of seeds) {
    say(`${name}, seed ${seed}`);
    await measure(name, seed, settings, flags.score);
  }
}

const figure = (score: number | undefined): string => score?.toFixed(3) ?? '';
const line = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const titles = ['Method', 'Macro-F1', 'Unblended', 'Mean of 3 seeds', 'Trained', 'Seconds', 'MB'];
line(titles);
line(titles.map((_, i) => (i === 0 ? '---' : '--:')));
for (const [name, { title }] of Object.entries(ENTRIES)) {
  const results = await Promise.all(SEEDS.map((seed) => keptResult(name, seed)));
  const [first] = results;
  if (!first) continue;
  const scores = results.flatMap((result) => result?.macroF1 ?? []);
  const mean = scores.reduce((sum, score) => sum + score / SEEDS.length, 0);
  line([
    title,
    figure(first.macroF1),
    figure(first.unblended),
    scores.length === SEEDS.length ? figure(mean) : '',
    first.parameters?.toLocaleString('en') ?? '',
    first.seconds.toFixed(0),
    (first.bytes / 1e6).toFixed(first.bytes < 1e5 ? 2 : 1),
  ]);
}
