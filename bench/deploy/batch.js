/** `npm run bench:batch`: the figures in docs/batch.md, with a Redis that it starts on loopback. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startRedis } from '../../scripts/redis.js';
import { folder, model, onCpu, runParts, start, writeNotes } from './common.js';

/** @import { Flags } from './common.js' */

const LEAST_SPEED_UP = 1.8;
const LARGE_RUN = 8e6;

const redis = await startRedis(folder);
process.on('exit', () => void redis.kill());
process.env.BEDSIDE_REDIS = redis.url;

/** @param {string} run @param {string} trained @param {string} file @param {number} shardNotes */
function submit(run, trained, file, shardNotes) {
  const flags = ['--out', run, '--shard-notes', String(shardNotes), ...onCpu('1')];
  return start('batch', 'submit', trained, file, ...flags).ended;
}

/** @param {string[]} names */
const read = (...names) => readFileSync(join(folder, ...names), 'utf8');

/** @param {string[]} names @returns {string[]} */
function list(...names) {
  const path = join(folder, ...names);
  return existsSync(path) ? readdirSync(path).filter((name) => !name.endsWith('.part')) : [];
}

/** Kills a worker a quarter of the way through, and Redis half way. @param {Flags} flags */
async function faults(flags) {
  const trained = await model('tiny', flags);
  const { notes, file } = await writeNotes('sentences', 20_000, flags);
  await submit('faults', trained, file, Math.ceil(notes.length / 80));
  const shards = list('faults', 'shards').length;
  const workers = [1, 2].map(() => start('batch', 'work', 'faults', ...onCpu(flags.threads)));
  const reach = async (/** @type {number} */ share) => {
    while (list('faults', 'done').length < share * shards)
      await Promise.race([setTimeout(20), workers[1].ended]);
  };
  await reach(0.25);
  workers[0].child.kill('SIGKILL');
  const killedAt = list('faults', 'done').length;
  await reach(0.5);
  await redis.kill();
  const restartedAt = list('faults', 'done').length;
  await setTimeout(1000);
  await redis.start();
  await workers[1].ended;

  await start('predict', trained, file, '--out', 'direct.jsonl', ...onCpu(flags.threads)).ended;
  const results = read('faults', 'results.jsonl');
  const ids = results
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).id);
  const isOnceEach = ids.length === notes.length && notes.every(({ id }, i) => ids[i] === id);
  const isAsPredict = results === read('direct.jsonl');
  return {
    notes: notes.length,
    shards,
    killedAt,
    restartedAt,
    results: ids.length,
    isAsPredict,
    joinSeconds: JSON.parse(read('faults', 'done', 'join', 'receipt.json')).seconds,
    resultBytes: results.length / notes.length,
    passes: isOnceEach && isAsPredict && restartedAt < shards,
  };
}

/** From starting the workers until the last has ended, so with loading and the join. @param {Flags} flags */
async function scaling(flags) {
  const trained = await model('minilm', flags);
  const { notes, file, meanCharacters } = await writeNotes('notes', 140, flags);
  const runs = [];
  for (const count of [1, 2]) {
    const run = `workers-${count}`;
    await submit(run, trained, file, 2);
    const ends = await Promise.all(
      Array.from(
        { length: count },
        () => start('batch', 'work', run, ...onCpu(flags.threads)).ended,
      ),
    );
    const receipts = list(run, 'done').map((part) =>
      JSON.parse(read(run, 'done', part, 'receipt.json')),
    );
    runs.push({
      workingSeconds: receipts.reduce((sum, { seconds }) => sum + seconds, 0),
      seconds: Math.max(...ends.map(({ seconds }) => seconds)),
      peakMB: Math.max(...ends.map(({ peakMB }) => peakMB)),
    });
  }
  const speedUp = runs[0].seconds / runs[1].seconds;
  const isSame = read('workers-1', 'results.jsonl') === read('workers-2', 'results.jsonl');
  const notesPerWorkerSecond = notes.length / runs[1].seconds / 2;
  return {
    notes: notes.length,
    meanCharacters,
    runs,
    speedUp,
    notesPerWorkerSecond,
    largeRunWorkerHours: LARGE_RUN / notesPerWorkerSecond / 3600,
    passes: isSame && speedUp >= LEAST_SPEED_UP,
  };
}

/** What `submit` costs, with the default size of shard. @param {Flags} flags */
async function submitting(flags) {
  const trained = await model('minilm', flags);
  const { notes, file, meanCharacters } = await writeNotes('notes', 20_000, flags);
  const { seconds, peakMB } = await submit('large', trained, file, 1000);
  const sizes = list('large', 'shards').map(
    (name) => statSync(join(folder, 'large', 'shards', name)).size,
  );
  const shardBytes = sizes.reduce((sum, size) => sum + size) / notes.length;
  return { notes: notes.length, meanCharacters, seconds, peakMB, shards: sizes.length, shardBytes };
}

try {
  await runParts({ faults, scaling, submitting });
} finally {
  await redis.kill();
}
