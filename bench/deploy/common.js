/** What the benchmarks of the built command share: a scratch folder, the command, its models and notes. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { REPORT_PEAK } from '../shared/peak.js';

/** @typedef {{ id: string, text: string }} Note */
/** @typedef {{ data: string, threads: string, scale: string }} Flags */

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const { openDataFile } = await import(new URL('../../dist/node/index.js', import.meta.url).href);

export const folder = mkdtempSync(join(tmpdir(), 'bedside-deploy-'));
/** @type {Set<import('node:child_process').ChildProcess>} */
const children = new Set();
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** Starts the command in the scratch folder. @param {string[]} args */
export function start(...args) {
  const started = performance.now();
  const command = ['--import', REPORT_PEAK, inProject('bin/bedside.js'), ...args];
  const child = spawn(process.execPath, command, { cwd: folder });
  children.add(child);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr = (output.stderr + text).slice(-10_000)));
  const ended = once(child, 'close').then(([code]) => {
    children.delete(child);
    if (code) throw new Error(output.stderr);
    const peakKiB = Number(output.stdout.trim().split('\n').at(-1));
    return { seconds: (performance.now() - started) / 1000, peakMB: (peakKiB * 1024) / 1e6 };
  });
  return { child, output, ended };
}

/** Starts `bedside serve` on a free port, and waits until it listens. @param {string[]} args */
export async function startServer(...args) {
  const { child, output, ended } = start('serve', ...args, '--port', '0');
  await Promise.race([once(child.stdout, 'data'), ended]);
  return {
    origin: new URL(/http\S+/.exec(output.stdout)?.[0] ?? '').origin,
    async stop() {
      child.kill();
      await ended;
    },
  };
}

/** @param {string} threads */
export function onCpu(threads) {
  return ['--device', 'cpu', '--threads', threads];
}

/**
 * A LoRA classifier with the default settings, briefly trained, since only its speed matters.
 * @param {'minilm' | 'tiny'} name @param {Flags} flags
 */
export async function model(name, { data }) {
  const out = inProject(`bench/dist/cache/deploy-${name}`);
  const base = name === 'tiny' ? ['--model', inProject('src/model/fixtures/tiny-bert')] : [];
  if (!existsSync(out)) {
    const brief = ['--shots', '1', '--epochs', '1', '--holdout', '0', ...onCpu('1')];
    await start('train', 'classify', mtsamples(data, 'train'), '--out', out, ...base, ...brief)
      .ended;
  }
  return out;
}

/** @param {string} data @param {string} part */
function mtsamples(data, part) {
  return resolve(process.env.INIT_CWD ?? '.', data, 'mtsamples', `${part}.csv`);
}

/** @param {string} path */
export async function readTexts(path) {
  /** @type {string[]} */
  const texts = [];
  for await (const { text } of (await openDataFile(path)).documents()) texts.push(text);
  return texts;
}

/** Those of 8 words or more. @param {readonly string[]} texts */
export function sentencesOf(texts) {
  return texts
    .flatMap((text) => text.split(/(?<=\.)\s+/))
    .filter((text) => text.split(' ').length >= 8);
}

/** Spread over all the texts by a prime stride, and over again if need be. @param {readonly string[]} texts @param {number} count */
export function sample(texts, count) {
  return Array.from({ length: count }, (_, i) => texts[(i * 7919) % texts.length]);
}

/** As JSON Lines in the scratch folder. @param {string} name @param {readonly string[]} texts */
export function writeTexts(name, texts) {
  const notes = texts.map((text, i) => ({ id: `n${i}`, text }));
  const file = join(folder, `${name}.jsonl`);
  writeFileSync(file, notes.map((note) => `${JSON.stringify(note)}\n`).join(''));
  const meanCharacters = Math.round(
    notes.reduce((sum, { text }) => sum + text.length, 0) / notes.length,
  );
  return { notes, file, meanCharacters };
}

/**
 * Writes MTSamples' unlabelled notes, or their sentences.
 * @param {'notes' | 'sentences'} kind @param {number} count Before `--scale`. @param {Flags} flags
 */
export async function writeNotes(kind, count, { data, scale }) {
  const all = await readTexts(mtsamples(data, 'unlabelled'));
  const texts = sample(kind === 'notes' ? all : sentencesOf(all), Math.ceil(count * Number(scale)));
  return writeTexts(`${kind}-${texts.length}`, texts);
}

/**
 * Runs the parts that the command line names, or all, and prints a JSON line for each.
 * @param {Record<string, (flags: Flags) => Promise<Record<string, unknown>>>} parts
 */
export async function runParts(parts) {
  const program = new Command()
    .addArgument(new Argument('[parts...]', 'what to measure').choices(Object.keys(parts)))
    .option('--data <folder>', 'the folder that holds mtsamples', '../shared/data')
    .option('--threads <n>', 'CPU threads for each process that computes', '1')
    .option('--scale <n>', 'multiplies the number of notes', '1')
    .parse();
  console.error(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
  for (const part of program.args.length > 0 ? program.args : Object.keys(parts)) {
    const result = await parts[part](/** @type {Flags} */ (program.opts()));
    const brief = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
    console.log(JSON.stringify({ part, ...result }, brief));
    if (result.passes === false) process.exitCode = 1;
  }
}
