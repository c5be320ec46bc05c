import { existsSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SweepFolder } from './sweep-folder.ts';
import { inProcess } from './testing/in-process.ts';
import { notesFolder } from './testing/notes.ts';
import { scratch } from './testing/scratch.ts';

const IN_USE = 'Another run is using';
const idle = async () => {};

test('a second sweep is refused while the first has the folder', async () => {
  const cwd = notesFolder();
  const out = join(cwd, 'out');
  const flags = ['--method', 'baseline', '--seed', '0', '--device', 'cpu', '--threads', '1'];
  const sweep = () =>
    inProcess('sweep', 'classify', join(cwd, 'notes.csv'), '--out', out, ...flags);
  await new SweepFolder(out).hold(async () => {
    const before = readdirSync(out);
    await expect(sweep()).rejects.toThrow(IN_USE);
    expect(readdirSync(out)).toEqual(before);
  });
  expect(existsSync(out)).toBe(false);
  await sweep();
  expect(readdirSync(out)).toContain('best');
  expect(readdirSync(out).join()).not.toContain('.lock');
});

test('another computer’s run holds the folder until it has been silent for a minute', async () => {
  const folder = new SweepFolder(scratch());
  const lock = join(folder.path, 'bedside-00000000-1-00000000.lock');
  writeFileSync(lock, '');
  await expect(folder.hold(idle)).rejects.toThrow(IN_USE);
  utimesSync(lock, 0, 0);
  await folder.hold(idle);
  expect(readdirSync(folder.path)).toEqual([]);
});

test('a run whose folder was taken over while it slept changes nothing more', async () => {
  const path = scratch();
  const sleeper = new SweepFolder(path);
  await sleeper.hold(async () => {
    utimesSync(join(path, readdirSync(path)[0]), 0, 0);
    await new SweepFolder(path).hold(idle);
    const anything = {} as never;
    for (const change of [
      () => sleeper.write(anything),
      () => sleeper.keepModel(1, anything),
      () => sleeper.dropModel(1),
      () => sleeper.keepBest(anything),
    ]) {
      await expect(change()).rejects.toThrow('taken over by another run');
    }
  });
});
