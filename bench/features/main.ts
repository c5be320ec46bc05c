/** `npm run bench:features`: the figures in docs/features.md. Prints a JSON line a result. */
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { openEngine } from '../../src/node/engine.ts';
import { curve } from './curve.ts';
import { classifier, speed } from './speed.ts';
import { staging } from './staging.ts';

const PARTS = { curve, staging, classifier, speed };

const program = new Command('npm run bench:features --')
  .addArgument(new Argument('<parts...>', 'what to measure').choices(Object.keys(PARTS)))
  .option('--data <folder>', 'the folder that holds the data sets', '../shared/data')
  .option('--threads <n>', 'CPU threads', '2')
  .option('--reports <n>', 'how many reports are timed', '100')
  .parse();
const [parts] = program.processedArgs as [(keyof typeof PARTS)[]];
const flags = program.opts<Record<'data' | 'threads' | 'reports', string>>();

const threads = Number(flags.threads);
const engine = await openEngine({ device: 'cpu', threads });
const cleanUps: (() => unknown)[] = [() => engine.close()];
try {
  for (const part of parts) {
    await PARTS[part]({
      engine,
      threads,
      data: resolve(process.env.INIT_CWD ?? '.', flags.data),
      reports: Number(flags.reports),
      quick: false,
      named: true,
      defer: (cleanUp) => cleanUps.unshift(cleanUp),
      record: (result) => console.log(JSON.stringify({ part, ...result })),
    });
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
