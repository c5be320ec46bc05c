/** `npm run bench:interfaces`: times every task through every interface, and prints the table in docs/performance.md. */
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { sum } from '../../src/numbers.ts';
import type { Row } from '../../src/tasks/description.ts';
import { TASK_NAMES, type TaskName } from '../../src/tasks/descriptions.ts';
import { say } from '../harness/row.ts';
import { median } from '../shared/numbers.ts';
import { timed } from '../shared/timed.ts';
import { countDifferent } from './agreement.ts';
import { app } from './app-side.ts';
import { FIRST, inputsOf, ROUNDS, SIZES, type Input, type Size } from './inputs.ts';
import { trained, type Trained } from './models.ts';
import { command, library, server } from './node-sides.ts';
import type { Session, Side } from './side.ts';

const SIDES = { app, command, server, library };
const SIDE_NAMES = Object.keys(SIDES) as (keyof typeof SIDES)[];
const TITLES: Record<Size, string> = { 1: '1', 100: '100', 10000: '10,000', long: '1 long' };

const program = new Command()
  .addArgument(
    new Argument(
      '[only...]',
      'tasks, interfaces and sizes; of a kind that is not named, all',
    ).choices([...TASK_NAMES, ...SIDE_NAMES, ...SIZES]),
  )
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option('--port <n>', "the app's", '4748')
  .parse();
const data = resolve(process.env.INIT_CWD ?? '.', program.opts<{ data: string }>().data);

function chosen<Name extends string>(names: readonly Name[]): readonly Name[] {
  const named = names.filter((name) => program.args.includes(name));
  return named.length > 0 ? named : names;
}

interface Column {
  readonly startUp: number;
  /** For each size. */
  readonly answers: readonly { seconds: number; rows: Row[] }[];
}

async function measure(side: Side, model: Trained, sizes: readonly Input[][]): Promise<Column> {
  say(`${model.task}: ${side.title}`);
  await side.install?.(model);
  const starts: number[] = [];
  let session: Session | undefined;
  do {
    await session?.close?.();
    const started = await timed(() => side.start(model));
    session = started.value;
    starts.push(started.seconds + (await session.answer(FIRST)).seconds);
  } while (starts.length < ROUNDS);
  const startUp = median(starts);

  const answers = [];
  for (const inputs of sizes) {
    const rounds = [];
    for (const input of inputs) rounds.push(await session.answer(input));
    answers.push({
      seconds: median(rounds.map(({ seconds }) => seconds)) - (side.startsEachTime ? startUp : 0),
      rows: rounds.flatMap(({ value }) => value),
    });
  }
  await session.close?.();
  return { startUp, answers };
}

/** Its lines of the table. */
async function timeTask(task: TaskName, sides: readonly Side[]): Promise<string[][]> {
  const inputs = await inputsOf(task, data);
  const sizes = chosen(SIZES).filter((size) => inputs[size].length > 0);
  if (sizes.length === 0) return [];
  const model = await trained(task, data);
  const given = sizes.map((size) => inputs[size]);
  const columns: Column[] = [];
  for (const side of sides) columns.push(await measure(side, model, given));

  const lines = sizes.map((size, i) => {
    const answers = columns.map((column) => column.answers[i]);
    const { rows } = answers[0];
    answers.forEach((own, at) => {
      const different = countDifferent(rows, own.rows);
      if (different === 0) return;
      say(`${task}, ${size}: ${sides[at].title} and ${sides[0].title} differ in ${different} rows`);
      process.exitCode = 1;
    });
    const spans = sum(rows.map((row) => (row.spans as unknown[] | undefined)?.length ?? 0));
    if (spans > 0) say(`${task}, ${size}: ${Math.round(spans / rows.length)} spans a document`);
    const characters = median(given[i].map(({ meanCharacters }) => meanCharacters));
    const seconds = answers.map((own) => figure(own.seconds));
    return ['', TITLES[size], characters.toLocaleString('en'), ...seconds];
  });
  return [
    [`\`${task}\``, 'Start-up', '', ...columns.map(({ startUp }) => figure(startUp))],
    ...lines,
  ];
}

function figure(seconds: number): string {
  return seconds.toFixed(seconds < 10 ? 2 : 1);
}

function print(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

const sides = chosen(SIDE_NAMES).map((name) => SIDES[name]);
print(['Task', 'Documents', 'Characters in each', ...sides.map(({ title }) => title)]);
print(['-', '-', '-:', ...sides.map(() => '-:')]);
for (const task of chosen(TASK_NAMES)) (await timeTask(task, sides)).forEach(print);
process.exit();
