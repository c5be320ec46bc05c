/** `npm run bench:triage`: the figures in docs/triage.md. Prints a JSON line a result. */
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { openEngine } from '../../src/node/engine.ts';
import { buried, buriedBy, notesAlone } from './buried.ts';
import { staging, stagingTruncated } from './staging.ts';
import type { Study } from './study.ts';
import { leftOut, plantedClinic } from './trust.ts';

const PARTS = {
  staging,
  'staging-concatenate': stagingTruncated,
  histories: buried,
  'histories-concatenate': (study: Study) => buriedBy('concatenate', study),
  'histories-vote': (study: Study) => buriedBy('vote', study),
  notes: notesAlone,
  'left-out': leftOut,
  shortcut: plantedClinic,
};

const program = new Command('npm run bench:triage --')
  .addArgument(new Argument('<parts...>', 'what to measure').choices(Object.keys(PARTS)))
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option('--threads <n>', 'CPU threads', '1')
  .option('--options <json>', 'training options, over the defaults', '{}')
  .option('--cases <n>', 'score on a sample of each test file', 'Infinity')
  .option('--validation', 'score on a quarter of each training file, not on the test file')
  .option('--reuse', 'take the models of earlier calls, rather than train them again')
  .parse();
const [parts] = program.processedArgs as [(keyof typeof PARTS)[]];
const flags = program.opts<
  Record<'data' | 'threads' | 'options' | 'cases', string> &
    Partial<Record<'validation' | 'reuse', true>>
>();

const engine = await openEngine({ device: 'cpu', threads: Number(flags.threads) });
for (const part of parts) {
  await PARTS[part]({
    engine,
    data: resolve(process.env.INIT_CWD ?? '.', flags.data),
    options: JSON.parse(flags.options) as Record<string, unknown>,
    validation: flags.validation ?? false,
    cases: Number(flags.cases),
    reuse: flags.reuse ?? false,
    record(result) {
      console.log(JSON.stringify({ part, ...result }));
      if (result.passes === false) process.exitCode = 1;
    },
  });
}
engine.close();
