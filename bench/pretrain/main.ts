/** `npm run bench:pretrain`: the figures in docs/pretraining.md. Prints a JSON line a result. */
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { probeGain, type ProbeScore } from '../../src/analysis/probe.ts';
import { openEngine } from '../../src/node/engine.ts';
import { hashText } from '../../src/node/files.ts';
import { CACHE } from '../harness/paths.ts';
import { embedSample, frozenScore, readSample } from './frozen.ts';
import { adapt, cached } from './runs.ts';

const RUNS = {
  declutr: { steps: 130 },
  mlm: { steps: 90 },
  category: { steps: 90, categoryColumn: 'category' },
};

const program = new Command('npm run bench:pretrain --')
  .description('Goes on from wherever an earlier call with the same options got to.')
  .addArgument(
    new Argument('<parts...>', 'what to measure').choices(['source', ...Object.keys(RUNS)]),
  )
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option('--model <name>', 'the source', 'distilbert/distilbert-base-uncased')
  .option('--threads <n>', 'CPU threads', '1')
  .option('--tokens <n>', 'how much of each note the frozen encoder reads', '128')
  .option('--options <json>', 'pre-training options, in place of the number of steps')
  .parse();
const [parts] = program.processedArgs as [('source' | keyof typeof RUNS)[]];
const flags = program.opts<
  Record<'data' | 'model' | 'threads' | 'tokens', string> & { options?: string }
>();
const { model, tokens } = flags;
const data = resolve(process.env.INIT_CWD ?? '.', flags.data);
const pathOf = (name: string, ...inputs: unknown[]): string =>
  join(CACHE, 'pretrain', `${name}-${hashText(JSON.stringify(inputs)).slice(0, 8)}`);

const engine = await openEngine({ device: 'cpu', threads: Number(flags.threads) });
const sample = await readSample(data, model, Number(tokens));
const scoreOf = async (name: string): Promise<ProbeScore> =>
  frozenScore(
    sample,
    await cached(pathOf('vectors', name, tokens), () => embedSample(engine, name, sample)),
  );

for (const part of parts) {
  if (part === 'source') {
    const { macroF1, interval } = await scoreOf(model);
    console.log(JSON.stringify({ part, macroF1, interval }));
    continue;
  }
  const given = flags.options && { steps: undefined, ...(JSON.parse(flags.options) as object) };
  const options = { model, objective: part, ...RUNS[part], ...given };
  const folder = pathOf(part, options);
  const { steps, heldOut, int8, rounding, cpuSeconds } = await adapt(engine, data, options, folder);
  const score = await scoreOf(folder);
  const { macroF1 } = score;
  const gain = probeGain(await scoreOf(model), score);
  const found = { part, folder, steps, cpuSeconds, heldOut, macroF1, ...gain, int8, rounding };
  console.log(JSON.stringify(found));
}
engine.close();
