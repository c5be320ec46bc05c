import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../random.ts';
import { MemoryShelf, type Put } from '../../../store/shelf.ts';
import { OpenProject } from '../open-project.ts';
import { INFO } from '../testing/projects.ts';
import { headerLine } from './header.ts';
import { readProject, writeProject } from './project-file.ts';

const monitor = { onProgress() {}, signal: new AbortController().signal };
const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const PLAIN = fixture('format-1.bedside');

const read = (bytes: Uint8Array | string, passphrase = '') =>
  readProject(new File([bytes as BlobPart], 'a.bedside'), passphrase, monitor);

async function shelve(records: Put[]) {
  const shelf = new MemoryShelf();
  await shelf.write(records);
  return shelf;
}

async function written(records: Put[], passphrase = '') {
  const blob = await writeProject('Study', await shelve(records), passphrase, monitor);
  return Buffer.from(await blob.arrayBuffer());
}

function fileOf(...records: unknown[]) {
  const lines = Buffer.from(
    [{ name: 'Study' }, ...records].map((r) => `${JSON.stringify(r)}\n`).join(''),
  );
  const body = gzipSync(lines);
  return Buffer.concat([headerLine({ bytes: body.length, unpacked: lines.length }), body]);
}

const edited = (file: Buffer, from: RegExp, to: string) =>
  Buffer.from(file.toString('latin1').replace(from, to), 'latin1');

test('a file of format 1 opens whole, and survives being written again', async () => {
  const { name, records } = await read(PLAIN);
  expect(name).toBe('Knees and hearts');
  const shelf = await shelve(records);
  const notes = await new OpenProject(INFO, shelf).notes();
  expect([notes.length, notes.filter(({ test }) => test).length]).toEqual([40, 8]);
  expect(notes.filter(({ edited }) => edited)).toMatchObject([{ label: 'bones' }]);
  const [[id, run]] = await shelf.all('runs');
  expect(run.summary.labels).toEqual(['bones', 'heart']);
  expect((await shelf.get('findings', id))?.test).toHaveLength(8);
  expect(await shelf.get('settings', 'options')).toEqual({ method: 'baseline' });
  expect((await read(await written(records))).records).toEqual(records);
});

test('a locked file of format 1 opens, however its passphrase is composed', async () => {
  const { records } = await read(fixture('format-1-locked.bedside'), 'cafe\u0301 au lait');
  expect(records).toEqual((await read(PLAIN)).records);
});

test('a file of format 2 opens with its referrals, verdicts and triage run', async () => {
  const { records } = await read(fixture('format-2.bedside'));
  const shelf = await shelve(records);
  expect(await new OpenProject(INFO, shelf).notes()).toHaveLength(40);
  expect(await shelf.get('referrals', 1_000_000)).toMatchObject([
    { team: 'heart', discharged: '2024-05-01' },
    { letter: 'Please see for knee pain.' },
  ]);
  expect(await shelf.get('verdicts', 1_000_001)).toMatchObject({
    team: 'bones',
    suggested: { team: 'heart' },
  });
  expect((await shelf.get('runs', 'r1'))?.summary.task).toBe('triage');
  expect((await shelf.get('findings', 'r1'))?.test).toHaveLength(7);
  expect(await shelf.get('settings', 'mask')).toEqual(['Ward 7b']);
  expect((await read(await written(records))).records).toEqual(records);
});

test('any text comes back as it was', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', '\n', '\ud800'),
  );
  await fc.assert(
    fc.asyncProperty(text, text, async (text, key) => {
      const note = { id: key, text, test: false, metadata: Object.fromEntries([[key, text]]) };
      const records: Put[] = [{ kind: 'documents', key: 0, value: [note] }];
      expect(JSON.stringify((await read(await written(records))).records)).toBe(
        JSON.stringify(records),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a passphrase hides the notes, and guards every piece', async () => {
  const random = new Random(1);
  const text = Array.from({ length: 600_000 }, () => random.bits().toString(36)).join('');
  const records: Put[] = [{ kind: 'documents', key: 0, value: [{ id: 'a', text, test: true }] }];
  const [plain, locked] = [await written(records), await written(records, 'open sesame')];
  expect(locked.includes(plain.subarray(-32))).toBe(false);
  expect((await read(locked, 'open sesame')).records).toEqual(records);
  await expect(read(locked, 'open barley')).rejects.toThrow('not the passphrase');

  const [start, piece] = [locked.indexOf('\n') + 1, 2 ** 20 + 16];
  const cut = (from: number, to?: number) =>
    locked.subarray(start + from * piece, to && start + to * piece);
  const swapped = Buffer.concat([locked.subarray(0, start), cut(1, 2), cut(0, 1), cut(2)]);
  await expect(read(swapped, 'open sesame')).rejects.toThrow('is damaged');
});

test('a cut or a changed byte is noticed, wherever it is', async () => {
  // Past the gzip's own header, which has a time and a system that do not matter.
  const place = fc.integer({ min: PLAIN.indexOf('\n') + 11, max: PLAIN.length - 1 });
  await fc.assert(
    fc.asyncProperty(place, async (place) => {
      await expect(read(PLAIN.subarray(0, place))).rejects.toThrow('a.bedside is cut off');
      const changed = Buffer.from(PLAIN);
      changed[place] ^= 0xff;
      await expect(read(changed)).rejects.toThrow('a.bedside is damaged');
    }),
    { seed: 1, numRuns: 60 },
  );
});

const NOTES = { kind: 'documents', key: 0, value: [{ id: 'a', text: 'knee', test: false }] };

test.each([
  ['is not a project file', ''],
  ['is not a project file', 'text,label\nknee,A\n'],
  ['is cut off', PLAIN.subarray(0, 40)],
  ['newer Bedside', edited(PLAIN, /"version":1/, '"version":4')],
  ['over the limit of 2 GB', edited(PLAIN, /"unpacked":\d+/, '"unpacked":3000000000')],
  ['is damaged', edited(PLAIN, /"unpacked":\d+/, '"unpacked":100')],
  ['is damaged', fileOf({ ...NOTES, key: 1 })],
  ['is damaged', fileOf({ ...NOTES, value: [{ id: 'a', test: false }] })],
  ['is damaged', fileOf(NOTES, { kind: 'markings', key: 1, value: {} })],
  ['is damaged', fileOf({ kind: 'constructor', key: 0, value: {} })],
])('says that a file %s (%#)', async (message, file) => {
  await expect(read(file)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(message),
  });
});
