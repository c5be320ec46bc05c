/** Runs rows in turn and prints their results. One row's failure costs no other row's figures. */
import { isUserError } from '../../src/errors.ts';
import { rounded } from '../shared/numbers.ts';
import { busyShare } from './load.ts';
import { say, type Row, type Settings } from './row.ts';

interface Result extends Omit<Row, 'measure'> {
  readonly ours: number | null;
  readonly peer: number | null;
  /** Above 1, Bedside is ahead. */
  readonly ratio: number | null;
  readonly [detail: string]: unknown;
}

/** PyTorch's threads wait for each other by spinning, so contention slows it many times over. */
const BUSY = 0.2;

export async function report(
  rows: readonly Row[],
  settings: Settings,
  json: boolean,
): Promise<void> {
  const results: Result[] = [];
  for (const row of rows) {
    say(`${row.name}: against ${row.peerName}`);
    const start = performance.now();
    const busyBefore = await busyShare();
    if (busyBefore > BUSY)
      say('  other programs are using the CPU, so this row is not to be trusted');
    results.push({ ...(await run(row, settings)), busyBefore });
    say(`  took ${Math.round((performance.now() - start) / 1000)} s`);
  }
  console.log(json ? JSON.stringify(results, shorten, 2) : table(results));
}

async function run({ measure, ...row }: Row, settings: Settings): Promise<Result> {
  const blank = { ...row, ours: null, peer: null, ratio: null };
  const cleanUps: (() => unknown)[] = [];
  try {
    const reading = await measure({ ...settings, defer: (cleanUp) => cleanUps.unshift(cleanUp) });
    if (!('ours' in reading)) return { ...blank, ...reading };
    const { ours, peer } = reading;
    const ratio =
      ours === null ? 0 : ['tokens/s', 'MB/s', '%'].includes(row.unit) ? ours / peer : peer / ours;
    return { ...blank, ratio, ...reading, ...(settings.quick && { quick: true }) };
  } catch (error) {
    const { message, stack } = error as Error;
    say(isUserError(error) ? message : (stack ?? message));
    process.exitCode = isUserError(error) ? 2 : 1;
    return { ...blank, failed: message };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

function shorten(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? rounded(value) : value;
}

function table(results: readonly Result[]): string {
  const figure = (value?: number | null): string =>
    value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '-';
  const cells = [['Row', 'Bedside', 'Peer', 'Unit', 'Ratio', 'Target', 'Peer name']];
  const notes: string[] = [];
  for (const { name, ours, peer, unit, ratio, target, peerName, ...details } of results) {
    cells.push([name, figure(ours), figure(peer), unit, figure(ratio), figure(target), peerName]);
    notes.push('', name);
    for (const [key, value] of Object.entries(details)) {
      notes.push(`  ${key}: ${JSON.stringify(value, shorten)}`);
    }
  }
  const widths = cells[0].map((_, i) => Math.max(...cells.map((line) => line[i].length)));
  const lines = cells.map((line) => line.map((cell, i) => cell.padEnd(widths[i])).join('  '));
  return [...lines.map((line) => line.trimEnd()), ...notes].join('\n');
}
