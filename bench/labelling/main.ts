/** `npm run bench:labelling`: how many labels the suggested order saves. See docs/labelling.md. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Random } from '../../src/random.ts';
import { ROOT } from '../harness/paths.ts';
import { embed, readExamples, type Corpus } from './corpus.ts';
import { plot, type Curves, type Point } from './plot.ts';
import { score, simulate, type Order } from './simulate.ts';

const SEEDS = [1, 2, 3];
const LABELS = 200;
const EVERY = 10;
/** Labels within which the suggested order must reach random order's last score, on a test file. */
const TARGET = 130;

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: join(ROOT, '..', 'shared', 'data') },
    corpus: { type: 'string', default: 'mtsamples' },
    column: { type: 'string', default: 'label' },
    validation: { type: 'boolean', default: false },
    plot: { type: 'string' },
  },
});
const read = (part: string): ReturnType<typeof readExamples> =>
  readExamples(join(values.data, values.corpus, `${part}.csv`), values.column);

const train = await read('train');
const test = values.validation ? undefined : await read('test');
const classes = [...new Set(train.map(({ label }) => label))].sort();
const names = await embed(classes);

function corpusFor(seed: number): Corpus {
  if (test) return { pool: train, scored: test, classes, names };
  const pool = new Random(-seed).shuffled(train);
  return { scored: pool.splice(0, pool.length / 4), pool, classes, names };
}

async function curve(order: Order): Promise<Point[]> {
  const spent = Array.from({ length: LABELS / EVERY + 1 }, (_, i) => i * EVERY);
  const runs: number[][] = [];
  for (const seed of SEEDS) {
    console.error(`The ${order} order, seed ${seed}`);
    const corpus = corpusFor(seed);
    const labelled = await simulate(corpus, order, seed, LABELS);
    runs.push(spent.map((labels) => score(corpus, labelled.slice(0, labels))));
  }
  return spent.map((labels, i) => {
    const scores = runs.map((run) => run[i]);
    const mean = scores.reduce((a, b) => a + b) / scores.length;
    return { labels, mean, low: Math.min(...scores), high: Math.max(...scores) };
  });
}

const curves: Curves = { suggested: await curve('suggested'), random: await curve('random') };
const describe = ({ mean, low, high }: Point): string =>
  `${mean.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
console.table(
  curves.random.map((point, i) => ({
    labels: point.labels,
    suggested: describe(curves.suggested[i]),
    random: describe(point),
  })),
);

const goal = curves.random[curves.random.length - 1].mean;
const reached = curves.suggested.find(({ mean }) => mean >= goal)?.labels;
console.log(
  `Random order scores ${goal.toFixed(3)} with ${LABELS} labels. The suggested order ${reached === undefined ? 'does not reach that' : `reaches that with ${reached}`}.`,
);
if (values.plot) {
  const title = `Macro-F1 on ${values.corpus}: the mean and range of ${SEEDS.length} seeds`;
  await writeFile(values.plot, plot(curves, title));
}
if (test && (reached ?? Infinity) > TARGET) {
  console.error(`The target is ${TARGET} labels or fewer.`);
  process.exitCode = 1;
}
