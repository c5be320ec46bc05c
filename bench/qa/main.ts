/** `npm run bench:qa`: the figures in docs/qa.md. */
import { join, resolve } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { CACHE } from '../harness/paths.ts';
import { fixedQuestions, QUESTIONS } from './questions.ts';
import { report } from './report.ts';
import { afterLora, asItIs, reference, type Study } from './sides.ts';

const PARTS = { reference, 'as-is': asItIs, lora: afterLora, report };

const program = new Command('npm run bench:qa --')
  .addArgument(new Argument('<parts...>', 'what to run').choices(Object.keys(PARTS)))
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option(
    '--out <folder>',
    'keeps the answers and the model; other settings need another',
    join(CACHE, 'qa'),
  )
  .option('--questions <n>', 'only the first of the questions', String(QUESTIONS))
  .option('--threads <n>', 'CPU threads', '1')
  .addOption(new Option('--precision <name>').choices(['auto', 'f32', 'int8']).default('auto'))
  .option('--options <json>', 'training options, over the defaults', '{}')
  .parse();
const [parts] = program.processedArgs as [(keyof typeof PARTS)[]];
const flags = program.opts<
  Record<'data' | 'out' | 'questions' | 'threads' | 'options', string> & Pick<Study, 'precision'>
>();

const [data, out] = [flags.data, flags.out].map((path) =>
  resolve(process.env.INIT_CWD ?? '.', path),
);
const cleanUps: (() => unknown)[] = [];
const study: Study = {
  data,
  out,
  questions: await fixedQuestions(data, Number(flags.questions)),
  threads: Number(flags.threads),
  precision: flags.precision,
  options: JSON.parse(flags.options) as Record<string, unknown>,
  quick: false,
  named: true,
  defer: (cleanUp) => cleanUps.unshift(cleanUp),
};
try {
  for (const part of parts) await PARTS[part](study);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
