import { expect, test, vi } from 'vitest';
import { POOL } from '../../labelling/queue.ts';
import { choicesOf } from '../../labelling/suggester.ts';
import type { StoredNote } from '../../store/records.ts';
import { MemoryShelf } from '../../store/shelf.ts';
import { OpenProject, putNotes } from '../project/open-project.ts';
import type { Revision } from './protocol.ts';
import { Session } from './session.ts';

const INFO = { id: 'p', name: 'Project', created: 0, demo: false, stored: false };

async function start(size: number, fields: (n: number) => Partial<StoredNote> = () => ({})) {
  const shelf = new MemoryShelf();
  const notes = Array.from({ length: size }, (_, n) => ({
    ...{ id: `n${n}`, text: `note ${n}`, test: n % 10 === 9 },
    ...fields(n),
  }));
  await shelf.write(putNotes(notes, 0));
  const project = new OpenProject(INFO, shelf);
  const session = await Session.open(project);
  return {
    shelf,
    project,
    session,
    choose: (name: string) => session.act({ type: 'edit', edit: { type: 'choose', name } }),
    revise: (revision: Revision) => session.act({ type: 'revise', revision }),
    stored: () => new OpenProject(INFO, shelf).notes(),
  };
}

test('every fifth note is a test note, which has no suggestion and never reaches the suggester', async () => {
  const { session, choose, revise } = await start(3000);
  await revise({ type: 'add', name: 'a' });
  const everything = Array.from({ length: 3000 }, (_, n) => n);
  session.advise({
    order: everything,
    answers: new Map(everything.map((n) => [n, ['a']])),
    choices: choicesOf(session.lesson()),
  });
  let view = await session.act({ type: 'look' });
  const tests = [];
  for (let i = 1; i <= 20; i++) {
    expect(view.note!.test).toBe(i % 5 === 0);
    expect(view.suggestion).toEqual(i % 5 === 0 ? undefined : ['a']);
    if (view.note!.test) tests.push(view.note!.position);
    const { labelled, pool, shown = 0 } = session.lesson();
    expect(pool).toHaveLength(POOL);
    expect([...labelled.keys(), ...pool, shown].filter((n) => n % 10 === 9)).toEqual([]);
    view = await choose('a');
  }
  expect(tests).not.toEqual([9, 19, 29, 39]);
});

test('new advice changes neither the note on screen nor its suggestion', async () => {
  const { session, choose, revise } = await start(9);
  await revise({ type: 'add', name: 'a' });
  const { position } = (await revise({ type: 'add', name: 'b' })).note!;
  const next = (position + 1) % 9;
  for (const name of ['a', 'b']) {
    session.advise({
      order: [next],
      answers: new Map([[position, [name]]]),
      choices: choicesOf(session.lesson()),
    });
    expect(await session.act({ type: 'look' })).toMatchObject({
      note: { position },
      suggestion: ['a'],
    });
  }
  // A suggestion that could not have been the new class is withdrawn.
  expect((await revise({ type: 'add', name: 'c' })).suggestion).toBeUndefined();
  expect((await choose('b')).note!.position).toBe(next);
});

test('a save that fails changes nothing, and can be made again', async () => {
  const { shelf, session, choose, revise } = await start(5);
  const before = await revise({ type: 'add', name: 'a' });
  vi.spyOn(shelf, 'write').mockRejectedValueOnce(new Error('full'));
  await expect(choose('a')).rejects.toThrow('full');
  expect(await session.act({ type: 'look' })).toEqual({ ...before, said: undefined });
  expect((await choose('a')).tally.done).toBe(1);
});

test('merging, renaming and deleting reach every note, and undo takes each back', async () => {
  const labels = ['__proto__', 'b', 'c'];
  const { session, revise, stored } = await start(3, (n) => ({ label: labels[n] }));
  const now = async () => (await stored()).map(({ label }) => label);
  await expect(revise({ type: 'rename', name: 'b', to: ' C' })).rejects.toThrow('“c” already');
  await revise({ type: 'merge', name: 'c', to: 'b' });
  await revise({ type: 'rename', name: 'b', to: 'z' });
  expect((await revise({ type: 'delete', name: '__proto__' })).scheme.classes).toEqual(['z']);
  expect(await now()).toEqual([undefined, 'z', 'z']);
  for (let i = 0; i < 3; i++) await session.act({ type: 'undo' });
  expect(await now()).toEqual(labels);
  expect((await session.act({ type: 'redo' })).scheme.classes).toEqual(['__proto__', 'b']);
  expect(await now()).toEqual(['__proto__', 'b', 'b']);
});

test('undo leaves alone a note that another screen has changed since', async () => {
  const { project, session, choose, revise, stored } = await start(3);
  const { position } = (await revise({ type: 'add', name: 'a' })).note!;
  await choose('a');
  await project.mark([{ position, marking: { label: 'b' } }]);
  await expect(session.act({ type: 'undo' })).rejects.toThrow('another screen');
  expect((await stored())[position].label).toBe('b');
});

test('going back to one class a note is refused while a note has two', async () => {
  const { session, choose, revise, stored } = await start(2, (n) => ({ label: 'ab'[n] }));
  await revise({ type: 'several', several: true });
  await session.act({ type: 'open', position: 0 });
  // A suggestion that could not have been the new class is withdrawn.
  expect((await revise({ type: 'add', name: 'c' })).suggestion).toBeUndefined();
  expect((await choose('b')).note).toMatchObject({ position: 0, labels: ['a', 'b'] });
  await expect(revise({ type: 'several', several: false })).rejects.toThrow('1 note has several');
  await choose('a');
  await revise({ type: 'several', several: false });
  expect((await stored()).map(({ label, labels }) => labels ?? label)).toEqual(['b', 'b']);
});

test('a search ignores case, spacing and the form of accents, and withholds test notes', async () => {
  const { session } = await start(20, (n) => ({
    text: n % 3 ? 'tea' : 'In the CAFE\u0301\r\n (open)',
    metadata: { ward: n < 12 ? 'East' : 'West' },
  }));
  const filter = { text: 'café (open', cell: ['ward', 'East'] } as const;
  const { found } = await session.act({ type: 'filter', filter });
  expect(found).toMatchObject({ withheld: 1, rows: [{ id: 'n0' }, { id: 'n3' }, { id: 'n6' }] });
});
