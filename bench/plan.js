/**
 * `npm run bench:plan`: asks `bedside plan` for the time and peak memory of three short runs, then
 * makes each in a fresh process. It fails if an estimate is off by more than a quarter.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { REPORT_PEAK } from './shared/peak.js';

const MOST_ERROR = 0.25;
const PRETRAINING_NOTES = 20;
const BIN = fileURLToPath(new URL('../bin/bedside.js', import.meta.url));
const { values } = parseArgs({
  options: { data: { type: 'string', default: '../shared/data' }, only: { type: 'string' } },
});
const folder = mkdtempSync(join(tmpdir(), 'bedside-plan-'));
process.on('exit', () => rmSync(folder, { recursive: true })).on('SIGINT', () => process.exit(130));

const { nodeHost, openDataFile } = await import(
  new URL('../dist/node/index.js', import.meta.url).href
);
const few = [];
const unlabelled = await openDataFile(join(values.data, 'mtsamples/unlabelled.csv'));
for await (const { text } of unlabelled.documents()) {
  if (few.push(JSON.stringify({ text })) === PRETRAINING_NOTES) break;
}
writeFileSync(join(folder, 'few.jsonl'), few.join('\n'));

/** `shared` goes to both the plan and the run. */
const RUNS = [
  {
    task: 'classify',
    method: 'lora',
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    data: join(values.data, 'mtsamples/train.csv'),
    shared: '--shots 4 --epochs 4 --holdout 0.02',
  },
  {
    task: 'classify',
    method: 'full',
    model: 'distilbert/distilgpt2',
    data: join(values.data, 'ddi-2013/test.csv'),
    shared: '--shots 12 --epochs 2 --holdout 0 --layers 2',
  },
  {
    task: 'pretrain',
    method: 'lora',
    model: 'distilbert/distilbert-base-uncased',
    data: join(folder, 'few.jsonl'),
    own: '--objective mlm --epochs 1',
  },
];

/** @param {string[]} args */
function bedside(...args) {
  const began = performance.now();
  const printed = execFileSync(process.execPath, ['--import', REPORT_PEAK, BIN, ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const lines = printed.trimEnd().split('\n');
  const seconds = (performance.now() - began) / 1000;
  return { seconds, bytes: 1024 * Number(lines.pop()), json: JSON.parse(lines.join('\n')) };
}

const results = [];
for (const [i, { task, method, model, data, shared = '', own = '' }] of RUNS.entries()) {
  if (values.only && !values.only.split(',').includes(String(i + 1))) continue;
  const words = (/** @type {string} */ text) => text.split(' ').filter(Boolean);
  const flags = [data, '--model', model, '--device', 'cpu', '--json', ...words(shared)];
  // The run must not be timed while it downloads.
  await nodeHost().checkpoint(model);
  const estimate = bedside('plan', ...flags).json.computer[task].runs.find(
    (/** @type {{ method: string, objective?: string }} */ run) =>
      run.method === method && (!run.objective || own.includes(run.objective)),
  );
  const command = task === 'pretrain' ? [task] : ['train', task];
  const out = ['--method', method, '--out', join(folder, `model-${i}`)];
  const fact = bedside(...command, ...flags, ...out, ...words(own));
  results.push({
    run: `${task}, ${method}, ${model.split('/')[1]}`,
    estimatedSeconds: +estimate.seconds.toFixed(1),
    seconds: +fact.seconds.toFixed(1),
    timeError: +(estimate.seconds / fact.seconds - 1).toFixed(3),
    estimatedMB: Math.round(estimate.bytes / 1e6),
    MB: Math.round(fact.bytes / 1e6),
    memoryError: +(estimate.bytes / fact.bytes - 1).toFixed(3),
  });
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
console.table(results);
if (
  results.some(
    (each) => ![each.timeError, each.memoryError].every((error) => Math.abs(error) <= MOST_ERROR),
  )
) {
  console.error(`An estimate was off by more than ${100 * MOST_ERROR}%.`);
  process.exitCode = 1;
}
