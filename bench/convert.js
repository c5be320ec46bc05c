/**
 * `npm run bench:convert`: passes CSV files of a quarter, a half and one gigabyte through
 * `bedside convert`, and fails if memory passes 300 MB or time grows faster than the file.
 * Name sizes in megabytes to run others, as in `npm run bench:convert -- 100 400`.
 */
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { REPORT_PEAK } from './shared/peak.js';

const MAX_PEAK_MB = 300;
/** Of the time a megabyte takes in the largest file, over that in the smallest. */
const MAX_SLOWDOWN = 1.5;
const BIN = fileURLToPath(new URL('../bin/bedside.js', import.meta.url));

const SENTENCES = [
  'Seen in clinic with chest pain on exertion, worse at night.',
  'She says that it is ""tight"" and lasts for ten minutes.\n',
  'Temperature 37.2 °C, pulse 88, with no café-au-lait spots.',
  'The plan is an exercise test and review in two weeks.\r\n',
];

/** Notes of 1 to 64 sentences, with quotes, accents and line breaks. @param {number} n */
function row(n) {
  const text = Array.from({ length: 1 + (n % 64) }, (_, i) => SENTENCES[(n + i) % 4]).join(' ');
  return `n${n},"${text}",${n % 5 ? 'routine' : 'urgent'},p${n >> 2},2024-03-${10 + (n % 20)},East\n`;
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [250, 500, 1000];
const folder = mkdtempSync(join(tmpdir(), 'bedside-convert-'));
process.on('exit', () => rmSync(folder, { recursive: true })).on('SIGINT', () => process.exit(130));
const [input, output] = ['notes.csv', 'notes.jsonl'].map((name) => join(folder, name));
writeFileSync(input, 'id,text,label,patient,date,ward\n');

let rows = 0;
const results = [];
for (const megabytes of sizes.sort((a, b) => a - b)) {
  while (statSync(input).size < megabytes * 1e6) {
    appendFileSync(input, Array.from({ length: 500 }, () => row(rows++)).join(''));
  }
  const command = ['--import', REPORT_PEAK, BIN, 'convert', input, '--out', output, '--json'];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const [summary, peakKiB] = stdout.trim().split('\n');
  if (JSON.parse(summary).documents !== rows) throw new Error('Some notes were not written.');
  rmSync(output);
  results.push({
    megabytes,
    rows,
    seconds: Number(seconds.toFixed(1)),
    megabytesPerSecond: Math.round(megabytes / seconds),
    peakMegabytes: Math.round((Number(peakKiB) * 1024) / 1e6),
  });
}

console.log(`Node ${process.version} on ${cpus()[0].model}`);
console.table(results);
const slowdown = results[0].megabytesPerSecond / results[results.length - 1].megabytesPerSecond;
if (slowdown > MAX_SLOWDOWN || results.some((each) => each.peakMegabytes >= MAX_PEAK_MB)) {
  console.error(`Memory passed ${MAX_PEAK_MB} MB, or time grew faster than the file.`);
  process.exitCode = 1;
}
