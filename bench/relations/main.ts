/** `npm run bench:relations`: it prints the figures in docs/relations.md. */
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Document } from '../../src/data/document.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { openEngine } from '../../src/node/engine.ts';
import { measureTransfer } from '../../src/sweep/transfer.ts';
import { figure } from '../../src/tasks/blocks.ts';
import { scoreOf } from '../../src/tasks/concepts/description.ts';
import { ROOT } from '../harness/paths.ts';
import { selfAgreement } from './agreement.ts';

const SIDES: Record<string, { method: string } & Record<string, unknown>> = {
  dictionary: { method: 'baseline' },
  lora: { method: 'lora' },
  prefix: { method: 'prefix' },
  full: { method: 'full' },
  anchors: { method: 'lora', passes: 'anchors' },
  prompts: { method: 'prefix', passes: 'prompts' },
  decoder: { method: 'lora', model: 'distilbert/distilgpt2' },
  'decoder-prefix': { method: 'prefix', model: 'distilbert/distilgpt2' },
};

const flags = new Command('npm run bench:relations --')
  .addOption(
    new Option('--sides <name...>').choices(Object.keys(SIDES)).default(Object.keys(SIDES)),
  )
  .option('--epochs <n>', 'in place of the default', Number)
  .option('--data <folder>', 'the folder of data sets', join(ROOT, '..', 'shared', 'data'))
  .option('--threads <n>', 'CPU threads', Number, 1)
  .parse()
  .opts<{ sides: string[]; epochs?: number; data: string; threads: number }>();
const folder = resolve(process.env.INIT_CWD ?? '.', flags.data, 'sdoh-social-history');

const documents: Document[] = [];
for (const part of ['train', 'test']) {
  for await (const note of (await openDataFile(join(folder, part))).documents()) {
    documents.push({ ...note, metadata: { part } });
  }
}

const { concepts, links } = selfAgreement(documents);
const agreed = [concepts ?? links, links].map(({ strict }) => figure(scoreOf(strict, 'f1')));
console.log(`In ${links.n} repeated sentences, the labels agree at ${agreed.join(' and ')}.\n`);

const engine = await openEngine({ device: 'cpu', threads: flags.threads });
console.log('| Side | Score | Test set | Psychiatry and neurology | Drop | Core-seconds |');
for (const side of flags.sides) {
  const { method, ...own } = SIDES[side];
  const before = process.cpuUsage();
  const { methods } = await measureTransfer(engine, {
    ...{ task: 'relations', documents, methods: [method] },
    cohort: { names: ['psych', 'neuro'] },
    options: { ...own, epochs: flags.epochs, splitColumn: 'part' },
  });
  const { user, system } = process.cpuUsage(before);
  for (const { title, home, cohort, drop } of methods[0].measures) {
    const scores = [home, cohort, drop].map((score) => figure(score));
    console.log(`| ${[side, title, ...scores, Math.round((user + system) / 1e6)].join(' | ')} |`);
  }
}
engine.close();
