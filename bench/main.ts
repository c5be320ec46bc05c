/** Runs the chosen rows, each against its peer, and prints the results. */
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { bundleGpuRows } from './harness/bundle.ts';
import { ROOT } from './harness/paths.ts';
import { report } from './harness/report.ts';
import { ROWS } from './rows/index.ts';

const program = new Command('npm run bench --')
  .option('--only <rows>', 'the rows to run, separated by commas')
  .option('--extras', 'also run the variants of those rows, whose names have a colon')
  .option('--data <folder>', 'the folder that holds mtsamples/', resolve(ROOT, '../shared/data'))
  .option('--threads <n>', 'CPU threads for each side', `${Math.min(availableParallelism(), 8)}`)
  .option('--quick', 'tiny sizes, which test the harness and measure nothing')
  .option('--json', 'print the results as a JSON array')
  .option('--bundle-gpu', 'only write the GPU rows as a script for another machine')
  .addHelpText('after', `\nRows:\n${ROWS.map(({ name }) => `  ${name}`).join('\n')}`)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const flags = program.opts<{
  only?: string;
  extras?: true;
  data: string;
  threads: string;
  quick?: true;
  json?: true;
  bundleGpu?: true;
}>();

const named = flags.only?.split(',').map((name) => name.trim());
const unknown = named?.find((name) => !ROWS.some((row) => row.name === name));
if (unknown !== undefined) program.error(`There is no row "${unknown}"; --help lists them.`);
if (!/^[1-9]\d*$/.test(flags.threads)) program.error('--threads takes a whole number from 1.');

const chosen = ROWS.filter(({ name }) => {
  const [base] = name.split(':');
  return (
    named?.includes(name) || ((named?.includes(base) ?? true) && (base === name || flags.extras))
  );
});
const settings = {
  // npm moves to the package's folder, and a relative path is meant from where the user was.
  data: resolve(process.env.INIT_CWD ?? '.', flags.data),
  threads: Number(flags.threads),
  quick: flags.quick ?? false,
  named: named !== undefined,
};
if (flags.bundleGpu) await bundleGpuRows();
else await report(chosen, settings, flags.json ?? false);
