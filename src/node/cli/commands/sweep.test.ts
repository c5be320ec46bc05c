import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '../../../model/testing/fixtures.ts';
import { notesFolder } from '../../testing/notes.ts';
import { bedside, expectRefusal, start, succeed } from '../../testing/run.ts';

const SWEEP = ['sweep', 'classify', 'notes.csv', '--out', 'out'];
const GRID = [
  ...['--method', 'baseline,lora', '--rank', '2,4', '--seed', '0,1', '--epochs', '20'],
  ...['--model', fixture('tiny-bert'), '--device', 'cpu', '--threads', '1', '--json'],
];

test('a killed sweep goes on, and leaves tables, a page and the best model, with no note', async () => {
  const folder = notesFolder();
  const read = (file: string) => readFileSync(join(folder, 'out', file), 'utf8');
  const first = start(folder, ...SWEEP, ...GRID);
  await first.printed('stderr', 'Trial 1 ');
  first.child.kill('SIGKILL');
  await first.result;
  const before = JSON.parse(read('sweep.json')).trials;
  expect(before.at(-1).result).toBeUndefined();

  expectRefusal(await bedside(folder, ...SWEEP, ...GRID, '--window', '9'), /had other options/);
  const { trials, settings, winner } = JSON.parse(await succeed(folder, ...SWEEP, ...GRID));
  expect(trials[0]).toEqual(before[0]);
  expect(settings.map(({ seeds }: { seeds: number }) => seeds)).toEqual([2, 2, 2]);
  expect(JSON.parse(read('settings.json'))).toEqual(settings);
  expect(read('trials.csv').trim().split('\n')).toHaveLength(7);
  expect(read('report.html').match(/role="img"/g)).toHaveLength(3);
  const { scores } = JSON.parse(read('best/bedside.json')).report;
  expect(scores.model.macroF1).toBe(winner.test.model.value);
  const files = readdirSync(join(folder, 'out')).filter((name) => name.includes('.'));
  expect(files.map(read).join()).not.toMatch(/patient has|fracture/);
});

test.each([
  ['', ['--rank', '4,x'], /--rank.*a list with commas, each a whole number/],
  ['', ['--out', '.'], /is not a sweep/],
  ['{"formatVersion":2}', ['--out', '.'], /newer Bedside/],
  ['{"formatVersion":1,', ['--out', '.'], /sweep.json is damaged/],
])('refuses a mistake in one sentence (%#)', async (record, flags, sentence) => {
  const folder = notesFolder();
  if (record) writeFileSync(join(folder, 'sweep.json'), record);
  expectRefusal(await bedside(folder, ...SWEEP, ...flags), sentence);
});
