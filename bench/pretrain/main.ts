/** `npm run bench:pretrain`: the figures in docs/pretraining.md. Prints a JSON line a result. */
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { probeGain } from '../../src/analysis/probe.ts';
import { openEngine } from '../../src/node/engine.ts';
import { hashText } from '../../src/node/files.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import type { Precision } from '../../src/tensor/options.ts';
import { CACHE } from '../harness/paths.ts';
import { closestCalls } from './agreement.ts';
import { embedSample, frozenScore, readSample, type Vectors } from './frozen.ts';
import { adapt, cached } from './runs.ts';

const RUNS = {
  declutr: { steps: 130 },
  mlm: { steps: 90 },
  category: { steps: 90, categoryColumn: 'category' },
};

const program = new Command('npm run bench:pretrain --')
  .description('Goes on from wherever an earlier call with the same options got to.')
  .addArgument(
    new Argument('[objectives...]').choices(Object.keys(RUNS)).default(Object.keys(RUNS), 'all'),
  )
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option('--model <name>', 'the source', 'distilbert/distilbert-base-uncased')
  .option('--threads <n>', 'CPU threads', '1')
  .option('--tokens <n>', 'how much of each note the frozen encoder reads', '128')
  .option('--options <json>', 'pre-training options, in place of the number of steps')
  .parse();
const [objectives] = program.processedArgs as [(keyof typeof RUNS)[]];
const flags = program.opts<
  Record<'data' | 'model' | 'threads' | 'tokens', string> & { options?: string }
>();
const { model, tokens } = flags;
const data = resolve(process.env.INIT_CWD ?? '.', flags.data);
const pathOf = (name: string, ...inputs: unknown[]): string =>
  join(CACHE, 'pretrain', `${name}-${hashText(JSON.stringify(inputs)).slice(0, 8)}`);

async function withEngine<T>(
  precision: Precision | 'auto',
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  const engine = await openEngine({ device: 'cpu', precision, threads: Number(flags.threads) });
  return use(engine).finally(() => engine.close());
}

const sample = await readSample(data, model, Number(tokens));
const vectorsOf = (name: string): Promise<Vectors> =>
  cached(pathOf('vectors', name, tokens), () =>
    withEngine('auto', (engine) => embedSample(engine, name, sample)),
  );

const source = await frozenScore(sample, await vectorsOf(model));
console.log(JSON.stringify({ model, macroF1: source.macroF1, interval: source.interval }));
for (const objective of objectives) {
  const given = flags.options && { steps: undefined, ...(JSON.parse(flags.options) as object) };
  const options = { model, objective, ...RUNS[objective], ...given };
  const folder = pathOf(objective, options);
  const { steps, cpuSeconds, heldOut, int8, rounding } = await withEngine('auto', (engine) =>
    adapt(engine, data, options, folder),
  );
  const vectors = await vectorsOf(folder);
  const score = await frozenScore(sample, vectors);
  const inF32 =
    int8 &&
    (await cached(pathOf('agreement', folder, tokens), () =>
      withEngine('f32', (engine) =>
        closestCalls(sample, vectors, (texts) => engine.embed(texts, folder)),
      ),
    ));
  const frozen = { macroF1: score.macroF1, ...probeGain(source, score) };
  const precision = { int8, rounding, inF32 };
  console.log(JSON.stringify({ objective, folder, steps, cpuSeconds, heldOut, frozen, precision }));
}
