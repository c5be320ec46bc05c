/** `npm run bench:pairs`: it prints the figures in docs/pairs.md. */
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import type { Document } from '../../src/data/document.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { openEngine } from '../../src/node/engine.ts';
import { paragraphs } from '../../src/node/cli/words.ts';
import { scoresText } from '../../src/tasks/relations/scores-text.ts';
import { ROOT } from '../harness/paths.ts';

const flags = new Command('npm run bench:pairs --')
  .option('--methods <name...>', 'what is trained', ['lora'])
  .option('--seed <n>', "the run's seed", Number, 0)
  .option('--data <folder>', 'the folder of data sets', join(ROOT, '..', 'shared', 'data'))
  .option('--threads <n>', 'CPU threads', Number, 1)
  .parse()
  .opts<{ methods: string[]; seed: number; data: string; threads: number }>();
const folder = resolve(process.env.INIT_CWD ?? '.', flags.data, 'ddi-2013');

async function read(file: string): Promise<Document[]> {
  const pairs: Document[] = [];
  for await (const pair of (await openDataFile(join(folder, file))).documents()) pairs.push(pair);
  return pairs;
}

async function counted<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}: ${Math.round((user + system) / 1e6)} core-seconds`);
  return result;
}

const [train, test] = [await read('train.csv'), await read('test.csv')];
const engine = await openEngine({ device: 'cpu', threads: flags.threads });
for (const method of flags.methods) {
  const options = { method, seed: flags.seed };
  const run = await counted(`Training ${method}`, () => engine.train('relations', train, options));
  const model = (await engine.load(run.files)).as('relations');
  const { scores } = await counted('Scoring', () => model.score(test));
  console.log(paragraphs(scoresText(scores, 'pair')));
  model.dispose();
}
engine.close();
