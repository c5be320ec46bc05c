/**
 * `npm run bench:refuse`: times the refusal of large files that are cut off, or hold too many notes
 * for the app, and fails if one takes 2 s. In both, the fault is in the last hundredth of the file.
 * Name sizes in megabytes to run others, as in `npm run bench:refuse -- 100`.
 */
import {
  appendFileSync,
  mkdtempSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

const MAX_SECONDS = 2;
const MAX_DOCUMENTS = 100_000;
const BATCH = 500;
const NOTES = MAX_DOCUMENTS + BATCH;
const WORDS =
  'Seen in clinic with chest pain on exertion, worse at night. She says that it is "tight".\nTemperature 37.2 °C, pulse 88. The plan is an exercise test and review in two weeks. ';

const { openDataFile } = await import(new URL('../dist/node/index.js', import.meta.url).href);

/** @type {Record<string, { header: string, row(id: number, text: string): string }>} */
const FORMATS = {
  csv: {
    header: 'id,text,label\n',
    row: (id, text) => `n${id},"${text.replaceAll('"', '""')}",urgent\n`,
  },
  jsonl: { header: '', row: (id, text) => `${JSON.stringify({ id, text, label: 'urgent' })}\n` },
};

/** @param {string} path @param {object} needs @param {string} reason */
async function secondsToRefuse(path, needs, reason) {
  const start = performance.now();
  try {
    for await (const document of (await openDataFile(path, {}, needs)).documents()) void document;
  } catch (error) {
    if (!String(error).includes(reason)) throw error;
    return Number(((performance.now() - start) / 1000).toFixed(2));
  }
  throw new Error('The file was accepted.');
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [30, 300, 1000];
const folder = mkdtempSync(join(tmpdir(), 'bedside-refuse-'));
process.on('exit', () => rmSync(folder, { recursive: true })).on('SIGINT', () => process.exit(130));

const results = [];
for (const [format, { header, row }] of Object.entries(FORMATS)) {
  for (const megabytes of sizes) {
    const path = join(folder, `notes.${format}`);
    const text = ''.padEnd((0.96 * megabytes * 1e6) / NOTES, WORDS);
    writeFileSync(path, header);
    for (let id = 0; id < NOTES; id += BATCH) {
      appendFileSync(path, Array.from({ length: BATCH }, (_, i) => row(id + i, text)).join(''));
    }
    const { size } = statSync(path);
    const tooMany = await secondsToRefuse(path, { maxDocuments: MAX_DOCUMENTS }, 'more than');
    truncateSync(path, size - 100);
    const cutOff = await secondsToRefuse(path, {}, 'cut off');
    results.push({ format, megabytes: Math.round(size / 1e6), cutOff, tooMany });
    rmSync(path);
  }
}

console.log(`Node ${process.version} on ${cpus()[0].model}`);
console.table(results);
if (results.some(({ cutOff, tooMany }) => Math.max(cutOff, tooMany) >= MAX_SECONDS)) {
  console.error(`A refusal took ${MAX_SECONDS} s or more.`);
  process.exitCode = 1;
}
