/** `npm run bench:concepts`: it prints the tables in docs/concepts.md. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Document } from '../../src/data/document.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { figure } from '../../src/tasks/blocks.ts';
import { renamed } from '../../src/tasks/concepts/spans.ts';
import { scoreSpans } from '../../src/train/span-scores.ts';
import { CACHE, ROOT } from '../harness/paths.ts';
import { say } from '../harness/row.ts';
import { CASES } from './cases.ts';
import { linkingRows } from './linking.ts';
import { SIDES, type Result } from './sides.ts';

const KEPT = join(CACHE, 'concepts');

const choice = (flag: string, among: object): Option =>
  new Option(`--${flag} <name...>`).choices(Object.keys(among)).default(Object.keys(among));

const flags = new Command('npm run bench:concepts --')
  .addOption(choice('cases', CASES))
  .addOption(choice('sides', SIDES))
  .option('--linking', 'measure links by embedding, in place of the extractors')
  .option('--data <folder>', 'the folder of data sets', join(ROOT, '..', 'shared', 'data'))
  .option('--threads <n>', 'CPU threads', '1')
  .addHelpText('after', `\nEach side's spans are kept in ${KEPT}; delete a file to take it again.`)
  .parse()
  .opts<{ cases: string[]; sides: string[]; linking?: true; data: string; threads: string }>();
const data = resolve(process.env.INIT_CWD ?? '.', flags.data);

async function read(path: string): Promise<Document[]> {
  const notes: Document[] = [];
  for await (const note of (await openDataFile(join(data, path))).documents()) notes.push(note);
  return notes;
}

async function resultOf(name: string, side: string, test: Document[]): Promise<Result> {
  const file = join(KEPT, `${name}-${side}.json`);
  if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8')) as Result;
  say(`${name}, ${side}`);
  const cleanUps: (() => unknown)[] = [];
  const defer = (cleanUp: () => unknown): void => void cleanUps.push(cleanUp);
  const context = { data, threads: Number(flags.threads), quick: false, named: true, defer };
  try {
    const train = await read(CASES[name].train);
    const result = await SIDES[side](CASES[name], { train, test }, context);
    await writeFile(file, JSON.stringify(result));
    return result;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

async function* scoreRows(): AsyncGenerator<string[]> {
  await mkdir(KEPT, { recursive: true });
  yield ['Data', 'Side', 'Strict F1', 'Overlap F1'];
  for (const name of flags.cases) {
    const { title, options } = CASES[name];
    const test = await read(CASES[name].test);
    for (const side of flags.sides) {
      const { predicted } = await resultOf(name, side, test);
      const { strict, overlap } = scoreSpans(
        test.map(({ spans = [] }, i) => ({
          truth: renamed(spans, options),
          predicted: predicted[i],
        })),
      );
      const f1 = figure({ value: strict.f1, ...strict.intervals.f1 }, 3);
      yield [title, side, f1, overlap.f1.toFixed(3)];
    }
  }
}

const rows = flags.linking
  ? await linkingRows(await read(CASES.bc5cdr.train), Number(flags.threads))
  : scoreRows();
for await (const cells of rows) console.log(`| ${cells.join(' | ')} |`);
