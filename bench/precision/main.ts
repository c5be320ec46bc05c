/** The precision rule for one checkpoint: int8 against Bedside's own f32. Prints a JSON line a result. */
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { readNotes } from '../harness/notes.ts';
import { labelAgreement } from './agreement.ts';
import { storedAgreement } from './stored.ts';
import { trainingAgreement } from './training.ts';

const PARTS = { labels: labelAgreement, training: trainingAgreement, stored: storedAgreement };

const program = new Command('npm run bench:precision --')
  .addArgument(
    new Argument('<part>', 'a half of the rule, or the first for the weights of a kit').choices(
      Object.keys(PARTS),
    ),
  )
  .argument('<model>', 'a Hub name or a folder')
  .option('--data <folder>', 'the folder that holds mtsamples/', '../shared/data')
  .option('--threads <n>', 'CPU threads', '1')
  .parse();
const [part, model] = program.processedArgs as [keyof typeof PARTS, string];
const flags = program.opts<{ data: string; threads: string }>();
const data = resolve(process.env.INIT_CWD ?? '.', flags.data);

await PARTS[part]({
  model,
  threads: Number(flags.threads),
  train: await readNotes({ data }, 'train'),
  test: await readNotes({ data }, 'test'),
  record: (result) => console.log(JSON.stringify({ model, part, ...result })),
});
