/** `npm run bench:serve`: the figures in docs/serving.md, from servers that it starts on loopback. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Pool } from 'undici';
import { folder, model, onCpu, runParts, start, startServer, writeNotes } from './common.js';

/** @import { Flags, Note } from './common.js' */

const CLIENTS = 64;
const LEAST_RATIO = 0.85;
/** Of the peak memory in the last third of a run, over that in the middle third. */
const MOST_GROWTH = 1.05;
const HEADERS = { 'content-type': 'application/json' };

/** @param {string[]} models As NAME=DIR. The first is called "m". @param {Flags} flags */
async function serve(models, { threads }) {
  const server = await startServer(...models, ...onCpu(threads));
  const pool = new Pool(server.origin, { connections: CLIENTS });
  return {
    /** Each client sends one note, waits for its answer, and sends the next. @param {Note[]} notes */
    async load(notes) {
      /** @type {string[]} */
      const lines = [];
      /** @type {number[]} */
      const waits = [];
      const queue = notes.entries();
      const started = performance.now();
      const client = async () => {
        for (const [i, note] of queue) {
          const sent = performance.now();
          const body = JSON.stringify({ documents: [note] });
          const response = await pool.request({
            method: 'POST',
            path: '/v1/models/m/predict',
            headers: HEADERS,
            body,
          });
          const text = await response.body.text();
          if (response.statusCode !== 200) throw new Error(`${response.statusCode}: ${text}`);
          waits.push(performance.now() - sent);
          lines[i] = `${JSON.stringify(JSON.parse(text).results[0])}\n`;
        }
      };
      await Promise.all(Array.from({ length: CLIENTS }, client));
      return { seconds: (performance.now() - started) / 1000, text: lines.join(''), waits };
    },
    async residentMB() {
      const text = await (await pool.request({ method: 'GET', path: '/metrics' })).body.text();
      return Math.round(Number(/^process_resident_memory_bytes (\d+)/m.exec(text)?.[1]) / 1e6);
    },
    async stop() {
      await pool.close();
      await server.stop();
    },
  };
}

/** @param {number[]} values @param {number} share */
function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/**
 * The two take turns on the same notes. `predict` is not charged for starting up, which is taken to
 * be the time of a run on one word.
 * @param {'notes' | 'sentences'} kind @param {number} count @param {number} turns @param {Flags} flags
 */
async function compare(kind, count, turns, flags) {
  const trained = await model('minilm', flags);
  const { notes, file, meanCharacters } = await writeNotes(kind, count, flags);
  const out = join(folder, 'predicted.jsonl');
  const predict = async (/** @type {string} */ input) =>
    (await start('predict', trained, input, '--out', out, ...onCpu(flags.threads)).ended).seconds;
  writeFileSync(join(folder, 'word.jsonl'), '{"text": "Well."}');
  const server = await serve([`m=${trained}`], flags);
  const rounds = [];
  for (let round = 0; round < turns; round++) {
    const startUp = await predict('word.jsonl');
    const predicted = (await predict(file)) - startUp;
    const { seconds, text, waits } = await server.load(notes);
    if (text !== readFileSync(out, 'utf8')) throw new Error("An answer differs from predict's.");
    rounds.push({ predicted, seconds, waits, residentMB: await server.residentMB() });
  }
  const alone = [];
  for (const note of notes.slice(0, kind === 'notes' ? 5 : 50))
    alone.push(...(await server.load([note])).waits);
  await server.stop();
  const predictRates = rounds.map(({ predicted }) => notes.length / predicted);
  const serveRates = rounds.map(({ seconds }) => notes.length / seconds);
  const ratio = quantile(serveRates, 0.5) / quantile(predictRates, 0.5);
  const waits = rounds.flatMap((each) => each.waits);
  return {
    notes: notes.length,
    meanCharacters,
    predictRates,
    serveRates,
    ratio,
    medianMs: quantile(waits, 0.5),
    p99Ms: quantile(waits, 0.99),
    aloneMs: quantile(alone, 0.5),
    residentMB: rounds.map(({ residentMB }) => residentMB),
    passes: ratio >= LEAST_RATIO,
  };
}

/** A tiny model, so that a leak of a few hundred bytes a request has enough requests to show. @param {Flags} flags */
async function memory(flags) {
  const { notes } = await writeNotes('sentences', 3000, flags);
  const server = await serve([`m=${await model('tiny', flags)}`], flags);
  const residentMB = [];
  for (let round = 0; round < 12; round++) {
    await server.load(notes);
    residentMB.push(await server.residentMB());
  }
  await server.stop();
  const growth = Math.max(...residentMB.slice(8)) / Math.max(...residentMB.slice(4, 8));
  return { requests: 12 * notes.length, residentMB, growth, passes: growth <= MOST_GROWTH };
}

/** @param {Flags} flags */
async function adapters(flags) {
  const trained = await model('minilm', flags);
  /** @type {Record<string, number>} */
  const residentMB = {};
  for (const count of [1, 10]) {
    const server = await serve(
      Array.from({ length: count }, (_, i) => `m${i || ''}=${trained}`),
      flags,
    );
    residentMB[count] = await server.residentMB();
    await server.stop();
  }
  return { residentMB };
}

await runParts({
  notes: (flags) => compare('notes', 80, 1, flags),
  sentences: (flags) => compare('sentences', 384, 3, flags),
  memory,
  adapters,
});
