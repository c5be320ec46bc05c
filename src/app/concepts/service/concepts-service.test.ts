import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_CUES } from '../../../context/cues.ts';
import { MemoryShelf, type Shelf } from '../../../store/shelf.ts';
import { readProject, writeProject } from '../../project/file/project-file.ts';
import { OpenProject, putNotes } from '../../project/open-project.ts';
import { INFO } from '../../project/testing/projects.ts';
import { Jobs } from '../../worker/jobs.ts';
import { statusOf } from '../mention.ts';
import type { Action, Model, Query, View } from '../protocol.ts';
import { ConceptsService } from './concepts-service.ts';
import { conceptsLesson } from '../lesson.ts';
import { LexiconService } from './lexicon-service.ts';

const TEXTS = [
  '🙂 Denies chest pain. Has a cough and the wobbles.',
  'Chest pain today, and chest pain again. The wobbles too. Takes aspirin.',
  'Her mother has chest pain. A cough.',
  'A test note with chest pain and the wobbles.',
];
const TEST = 3;
const QUERY: Query = { grouping: 'code', search: '', label: '', order: 'notes', reversed: false };
const ALONE: Model = { run: 'run', labels: ['problem'], alone: true };
const monitor = { onProgress() {}, signal: new AbortController().signal };

function reopen(shelf: Shelf) {
  const [project, jobs] = [new OpenProject(INFO, shelf), new Jobs()];
  const service = new ConceptsService(() => project, jobs);
  const at = (position: number, action: Action = { type: 'look' }, model?: Model) =>
    service.act(action, position, model);
  const table = async (query: Partial<Query> = {}, model?: Model) => {
    await service.survey(model);
    return service.concepts({ ...QUERY, ...query }, 0, model);
  };
  const lexicons = new LexiconService(() => project, jobs);
  return { shelf, project, jobs, service, lexicons, at, table };
}

async function open(first = {}) {
  const shelf = new MemoryShelf();
  const notes = TEXTS.map((text, i) => ({ id: `n${i}`, text, test: i === TEST }));
  await shelf.write(putNotes([{ ...notes[0], ...first }, ...notes.slice(1)], 0));
  return reopen(shelf);
}

function rangeOf(position: number, words: string) {
  const start = [...TEXTS[position].slice(0, TEXTS[position].indexOf(words))].length;
  return { start, end: start + words.length };
}

const marks = ({ note }: View) =>
  note!.spans.map(
    (span) => `${[...note!.text].slice(span.start, span.end).join('')}: ${statusOf(span)}`,
  );
const WOBBLES = { type: 'mark', range: rangeOf(0, 'wobbles'), label: 'problem' } as const;

test('a denied symptom is never counted or downloaded as affirmed', async () => {
  const { service, table } = await open();
  const [row] = (await table({ search: 'CHEST' })).rows;
  expect(row).toMatchObject({ notes: 2, mentions: { present: 3, negated: 1, otherPerson: 1 } });
  const denied = await service.mentions({ grouping: 'code', key: row.key, status: 'negated' }, 0);
  expect(denied.rows.map(({ words }) => words.slice(0, 2))).toEqual([['🙂 Denies ', 'chest pain']]);

  const file = async (format: 'csv' | 'jsonl' | 'brat', affirmedOnly = false) =>
    (await service.download({ format, affirmedOnly }, undefined)).blob;
  expect(await (await file('csv')).text()).toContain('n0,,,false,negated,chest pain,problem');
  expect(await (await file('csv', true)).text()).not.toMatch(/^n[02],.*chest pain/im);
  const [line] = (await (await file('jsonl')).text()).split('\n');
  expect(JSON.parse(line).spans[0]).toMatchObject({ start: 9, affirmed: false, negated: true });
  const brat = unzipSync(new Uint8Array(await (await file('brat')).arrayBuffer()));
  expect(strFromU8(brat['n0.ann'])).toMatch(/^T1\tproblem 9 19\tchest pain\nA1\tnegated T1\n/);
});

test('one mention is corrected alone, every mention on request, and undo takes back each', async () => {
  const { at, table } = await open();
  expect(marks(await at(0, WOBBLES))).toContain('wobbles: present');
  expect(marks(await at(1))).not.toContain('wobbles: present');
  await at(0, { type: 'everywhere', range: WOBBLES.range });
  expect((await table({ search: 'wobble' })).rows[0].notes).toBe(3);

  await at(0, { type: 'unmark', range: rangeOf(0, 'cough') });
  expect(marks(await at(2))).toContain('cough: present');
  await at(0, { type: 'everywhere', range: rangeOf(0, 'cough') });
  expect((await table({ search: 'cough' })).total).toBe(0);

  for (let i = 0; i < 3; i++) await at(2, { type: 'undo' });
  expect((await table({ search: 'wobble' })).rows[0].notes).toBe(1);
  expect(marks(await at(0, { type: 'undo' }))).toEqual(['chest pain: negated', 'cough: present']);
  expect(marks(await at(0, { type: 'redo' }))).toHaveLength(3);
});

test('a corrected flag outlasts checking and a change of cues', async () => {
  const { at, lexicons, table } = await open();
  await at(0, { type: 'flag', range: rangeOf(0, 'pain'), flag: 'negated' });
  await at(0, { type: 'flag', range: rangeOf(0, 'cough'), flag: 'uncertain' });
  await at(0, { type: 'check' });
  await lexicons.configure({
    starter: true,
    approximate: false,
    cues: DEFAULT_CUES.replaceAll(/denies|deny|denied|mother/g, 'zzz'),
  });
  expect(marks(await at(0))).toEqual(['chest pain: present', 'cough: uncertain']);
  expect((await table({ search: 'chest' })).rows[0].mentions.present).toBe(5);
  await expect(
    lexicons.configure({ starter: true, approximate: false, cues: 'no' }),
  ).rejects.toThrow('the cues');
});

test('a test note’s truth is only what the user marked, and it teaches nothing', async () => {
  const { at, project, service } = await open();
  expect(marks(await at(TEST))).toEqual([]);
  await expect(at(TEST, { type: 'check' })).rejects.toThrow('has no marks');
  const range = rangeOf(TEST, 'wobbles');
  await at(TEST, { type: 'mark', range, label: 'problem' });
  await expect(at(TEST, { type: 'everywhere', range })).rejects.toThrow('must not teach');
  const ids = async () =>
    (await conceptsLesson.material(project, {})).documents.map(({ id }) => id);
  expect((await ids()).sort()).toEqual(['0', '1', '2']);

  await at(TEST, { type: 'check' });
  await at(1, { type: 'check' });
  const { documents } = await conceptsLesson.material(project, {});
  expect(Object.fromEntries(documents.map(({ id, metadata }) => [id, metadata]))).toEqual({
    0: { bedside_split: 'train', bedside_marked_by: 'lexicon' },
    1: { bedside_split: 'train' },
    2: { bedside_split: 'train', bedside_marked_by: 'lexicon' },
    3: { bedside_split: 'test' },
  });
  expect(documents.find(({ id }) => id === '3')!.spans).toMatchObject([range]);
  expect((await service.compare())?.lexicon).toMatchObject({
    support: 1,
    predicted: 1,
    correct: 0,
  });
  await service.setJoining(false);
  expect(await ids()).toEqual(['1', '3']);
});

test('editing a checked note keeps the links between its other spans', async () => {
  const spans = ['chest pain', 'cough', 'wobbles'].map((w) => ({
    ...rangeOf(0, w),
    label: 'Sign',
  }));
  const { at, project } = await open({ spans, relations: [{ from: 1, to: 2, label: 'with' }] });
  await at(0, { type: 'unmark', range: spans[0] });
  await at(0, { type: 'mark', range: spans[1], label: 'problem' });
  expect((await project.notes())[0]).toMatchObject({
    spans: [{ label: 'problem' }, { label: 'Sign' }],
    relations: [{ from: 0, to: 1 }],
  });
  await expect(at(0, { type: 'uncheck' })).rejects.toThrow('links between them');
  const { said } = await at(0, { ...WOBBLES, range: rangeOf(0, 'the wobbles') });
  expect(said).toContain('1 link with it');
});

test('a model’s marks replace the lexicon’s, in the notes that it has read', async () => {
  const { at, service, table, shelf } = await open();
  await expect(at(0, { type: 'check' }, ALONE)).rejects.toThrow('Wait until');
  const spans = ['chest pain', 'wobbles'].map((w) => ({ ...rangeOf(0, w), label: 'problem' }));
  await service.record('run', [{ id: '0', spans }]);
  const view = await reopen(shelf).at(0, { type: 'look' }, ALONE);
  expect(marks(view)).toEqual(['chest pain: negated', 'wobbles: present']);
  expect(view.note!.spans[0].code).toBe((await at(0)).note!.spans[0].code);
  expect(await table({}, ALONE)).toMatchObject({ read: 1, notes: 4, total: 2 });
  expect((await service.unread('run', 'unchecked')).left).toBe(3);
  const { warnings } = await service.download({ format: 'csv', affirmedOnly: false }, ALONE);
  expect(warnings).toEqual(['Left out 3 notes that the model has not read.']);
});

test('the lexicon joins a model in the types that the model knows, and the longer mark stays', async () => {
  const { at, service } = await open();
  const spans = ['Chest pain today', 'wobbles'].map((w) => ({
    ...rangeOf(1, w),
    label: 'problem',
  }));
  await service.record('run', [{ id: '1', spans }]);
  expect(marks(await at(1, { type: 'look' }, { ...ALONE, alone: false }))).toEqual([
    'Chest pain today: present',
    'chest pain: present',
    'wobbles: present',
  ]);
});

test('lexicons, settings, decisions and corrections travel in the project file', async () => {
  const { at, lexicons, shelf } = await open();
  const csv = new Blob(['code,term,label\nW1,wobbles,sign\n']);
  await lexicons.add([{ name: 'own.csv', blob: csv }]);
  await lexicons.configure({ starter: true, approximate: true });
  await at(1, { type: 'unmark', range: rangeOf(1, 'aspirin') });
  await at(0, { type: 'unmark', range: rangeOf(0, 'cough') });
  await at(0, { type: 'everywhere', range: rangeOf(0, 'cough') });

  const file = new File([await writeProject('Study', shelf, '', monitor)], 'a.bedside');
  const copy = reopen(new MemoryShelf());
  await copy.shelf.write((await readProject(file, '', monitor)).records);
  const codes = async () => (await copy.table()).rows.map(({ name, code }) => `${name} ${code}`);
  expect(await codes()).toEqual(['wobbles W1', expect.stringMatching(/^chest pain/)]);
  const listed = await copy.lexicons.list();
  expect(listed).toEqual(await lexicons.list());
  await copy.lexicons.remove(listed.lexicons[0].id);
  expect(await codes()).toHaveLength(1);
  expect(await copy.shelf.all('parts', 'lexicon concepts/')).toEqual([]);
});
