/** A disk that fills, and a process that is killed while it writes. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveOrRescue } from './cli/rescue.ts';
import { saveExport } from './exchange.ts';
import { removeParts, writeWholeFolder } from './files.ts';
import { readModel, saveModel } from './saved-model.ts';
import { inProcess } from './testing/in-process.ts';
import { TINY_BERT, tinyBert } from './testing/mock-hub.ts';
import { noteRows, notesFolder } from './testing/notes.ts';
import { BIN, startNode } from './testing/run.ts';
import { scratch, useHub } from './testing/scratch.ts';

const MODEL = fileURLToPath(new URL('../tasks/fixtures/classify-baseline-v2.zip', import.meta.url));
const listing = (folder: string) => readdirSync(folder, { recursive: true }).sort();
const filesOf = (texts: Record<string, string>) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
const [OLD, NEW] = [
  filesOf({ 'bedside.json': 'old', 'head.safetensors': 'old', 'adapter_config.json': 'old' }),
  filesOf({ 'bedside.json': 'new', 'head.safetensors': 'new', 'baseline_terms.json': 'new' }),
];

/** Calls `after` once each of these functions of node:fs/promises has done its work. */
function watchDisk(
  names: ('open' | 'writeFile' | 'rename' | 'rm' | 'mkdir')[],
  after: (result, ...values) => unknown,
) {
  const spies = names.map((name) => {
    const real = fs[name] as (...values: unknown[]) => Promise<never>;
    return vi.spyOn(fs, name).mockImplementation(async (...values: unknown[]) => {
      const result = await real(...values);
      await after(result, ...values);
      return result;
    });
  });
  const stop = () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(stop);
  return stop;
}

/** Each write under `folder` leaves its file begun, and fails as it would on a full disk. */
function fillDisk(folder: string) {
  const full = Object.assign(new Error('ENOSPC'), {
    code: 'ENOSPC',
    errno: -constants.errno.ENOSPC,
  });
  return watchDisk(['writeFile', 'open'], async (handle, path, flags) => {
    if (!String(path).startsWith(folder) || (handle && !flags)) return;
    await handle?.close();
    throw full;
  });
}

test.each([
  ['a trained model', OLD],
  ['nothing', undefined],
])('a save over %s, killed at any step, leaves the old or the new whole', async (_, old) => {
  const [out, stills] = [join(scratch(), 'model'), scratch()];
  if (old) await saveModel(old, out);
  let steps = 0;
  // A copy of the folder is what a kill at that moment would leave.
  const stop = watchDisk(['mkdir', 'writeFile', 'rename', 'rm'], () =>
    cpSync(out, join(stills, String(steps++)), { recursive: true }),
  );
  await saveModel(NEW, out, { overwrite: true });
  stop();

  const seen = [];
  for (let step = 0; step < steps; step++) {
    const left = join(stills, String(step));
    const found = await readModel(left).catch(() => undefined);
    expect([old, NEW], `step ${step}`).toContainEqual(found);
    seen.push(found);
    await saveModel(OLD, left, { overwrite: found !== undefined });
    expect(listing(left)).toEqual(Object.keys(OLD).sort());
    expect(await readModel(left)).toEqual(OLD);
  }
  expect([seen[0], seen.at(-1)]).toEqual([old, NEW]);
});

test('a killed command leaves the old output, and the next one clears its notes away', async () => {
  const rows = ['id,text,label', ...noteRows(2000)].join('\n');
  const cwd = notesFolder({ 'notes.csv': rows, 'out.jsonl': 'old' });
  const dieOnRename = `import fs from 'node:fs/promises';
    import { syncBuiltinESMExports } from 'node:module';
    fs.rename = async () => process.kill(process.pid, 'SIGKILL');
    syncBuiltinESMExports();`;
  const hook = ['--import', `data:text/javascript,${encodeURIComponent(dieOnRename)}`];
  await startNode(cwd, [...hook, BIN, 'convert', 'notes.csv', '--out', 'out.jsonl']).result;
  expect(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).toBe('old');
  expect(listing(cwd)).toContainEqual(expect.stringMatching(/\.part$/));

  await inProcess('convert', join(cwd, 'notes.csv'), '--out', join(cwd, 'out.jsonl'));
  expect(listing(cwd)).toEqual(['notes.csv', 'out.jsonl']);
});

test('each kind of output clears away its own leftovers, and no others', async () => {
  const cwd = notesFolder({ 'other.0123abcd.part': '', 'model.zip.part': '' });
  const before = listing(cwd);
  for (const name of ['export', 'model.zip', 'model.zip.unfinished']) {
    mkdirSync(join(cwd, `${name}.0123abcd.part`));
  }
  await saveExport(filesOf({ a: '' }), join(cwd, 'export'));
  const out = ['--out', join(cwd, 'model.zip'), '--device', 'cpu', '--threads', '1'];
  await inProcess('train', 'classify', join(cwd, 'notes.csv'), '--method', 'baseline', ...out);
  expect(readdirSync(cwd).sort()).toEqual([...before, 'export', 'model.zip'].sort());
});

test('a folder that is cleared away while it is written never appears in part', async () => {
  const out = join(scratch(), 'out');
  async function* files(): AsyncGenerator<[string, string]> {
    yield ['a', ''];
    await removeParts(out);
    yield ['b', ''];
  }
  await expect(writeWholeFolder(out, files())).rejects.toThrow('ENOENT');
  expect(existsSync(out)).toBe(false);
});

test.each([
  ['convert', 'NOTES', '--out', 'old.jsonl'],
  ['convert', 'NOTES', '--out', 'brat'],
  ['predict', MODEL, 'NOTES', '--device', 'cpu', '--threads', '1', '--out', 'old.jsonl'],
  ['kit', MODEL, '--out', 'kit'],
  ['kit', '--model', TINY_BERT, '--out', 'kit.zip'],
])('on a full disk, %s says so and changes nothing (%#)', async (...words) => {
  const cwd = notesFolder({ 'old.jsonl': 'old' });
  const given = words.map((word, i) => {
    if (word === 'NOTES') return join(cwd, 'notes.csv');
    return i === words.length - 1 ? join(cwd, word) : word;
  });
  fillDisk(cwd);
  await expect(inProcess(...given)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringMatching(/^Cannot write .+ \(no space left on device\)/),
  });
  expect(listing(cwd)).toEqual(['notes.csv', 'old.jsonl']);
  expect(readFileSync(join(cwd, 'old.jsonl'), 'utf8')).toBe('old');
});

test('on a full disk, pull says so, and works once there is room', async () => {
  const hub = await useHub({ 'clinic/tiny': tinyBert() });
  const makeRoom = fillDisk(hub.cache);
  await expect(inProcess('pull', 'clinic/tiny')).rejects.toThrow('no space left on device');
  makeRoom();
  await inProcess('pull', 'clinic/tiny');
  expect(listing(hub.cache).join()).not.toContain('.part');
});

test('a model that fits nowhere leaves the old one, and is saved once there is room', async () => {
  const disk = scratch();
  const [out, temporary] = [join(disk, 'model'), join(disk, 'tmp')];
  const save = (path: string) => saveModel(NEW, path, { overwrite: true });
  await saveModel(OLD, out);
  mkdirSync(temporary);
  writeFileSync(join(out, 'mine.txt'), '');
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
  const before = listing(disk);
  const makeRoom = fillDisk(disk);
  const said = vi.spyOn(process.stderr, 'write').mockReturnValue(true);

  await expect(saveOrRescue(out, save, 0)).rejects.toThrow('could not be saved');
  await expect(save(join(disk, 'new'))).rejects.toThrow('no space left');
  expect(listing(disk)).toEqual(before);
  expect(await readModel(out)).toEqual(OLD);

  said.mockImplementation((text) => {
    if (String(text).includes('still in memory')) makeRoom();
    return true;
  });
  await saveOrRescue(out, save, 60);
  expect(await readModel(out)).toEqual(NEW);
});
