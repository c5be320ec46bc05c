import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileOf, readAll } from '../../../data/testing/read-all.ts';
import { triageTables } from '../../../referrals/testing/tables.ts';
import { FIRST_REFERRAL } from '../../../store/records.ts';
import { MemoryShelf, type Put } from '../../../store/shelf.ts';
import { splitDocuments } from '../../../train/splits.ts';
import { readProject, writeProject } from '../../project/file/project-file.ts';
import { NotesService } from '../../project/notes-service.ts';
import { OpenProject } from '../../project/open-project.ts';
import { RunsService } from '../../project/runs-service.ts';
import { INFO, sourceOf } from '../../project/testing/projects.ts';
import { Jobs } from '../../worker/jobs.ts';
import { QueueService } from './queue-service.ts';
import { ReferralsService } from './referrals-service.ts';

const TABLES = triageTables();
const [HEADER] = TABLES.referrals.split('\r\n');
const WAITING = FIRST_REFERRAL + 62;
const monitor = { onProgress() {}, signal: new AbortController().signal };
const ANSWER = { label: 'heart', scores: { heart: 1 }, review: false, unfamiliar: false };

async function open(records: Put[] = []) {
  const project = new OpenProject(INFO, new MemoryShelf());
  await project.shelf.write(records);
  const parts = [() => project, new Jobs()] as const;
  const [notes, referrals] = [new NotesService(...parts), new ReferralsService(...parts)];
  const addNotes = async (text: string) =>
    project.addSource(sourceOf('notes.csv', 0), (await readAll(text, { label: '' })).documents);
  const refer = (text: string) => referrals.add(fileOf(text, 'referrals.csv'), {});
  return { project, notes, referrals, queue: new QueueService(...parts), addNotes, refer };
}

async function filled() {
  const opened = await open();
  await opened.addNotes(TABLES.notes);
  await opened.refer(TABLES.referrals);
  return opened;
}

test('a later export updates referrals in place, and keeps each patient on one side', async () => {
  const { notes, queue, refer } = await filled();
  const sides = async () => {
    const { documents, splitColumn } = await notes.forTraining();
    return splitDocuments(documents, { seed: 0, holdout: 0, splitColumn });
  };
  const before = await sides();
  expect(before.test.length).toBeGreaterThan(5);
  await queue.decide(WAITING, { team: 'heart', time: 1 });

  const again = before.test.map(({ patient }) => `z,${patient!.padStart(4, '0')},SKIN,2024-11-01,`);
  await refer([HEADER, 'r57,0058,heart,2024-10-27,2025-03-01', ...again].join('\n'));
  await refer('patient,referral_date\n0001,2025-03-01\n0058,2024-10-27');
  const after = await sides();
  expect(
    after.test.filter(({ label, date }) => label === 'skin' && date === '2024-11-01'),
  ).toHaveLength(again.length);
  expect(after.test).toEqual(expect.arrayContaining(before.test));
  expect(after.warnings).toEqual([]);
  expect(await queue.open(WAITING)).toMatchObject({
    outcome: 'accepted',
    verdict: { team: 'heart' },
  });
  expect(await queue.tally('run')).toMatchObject({ waiting: 3, decided: 1 });
});

test('a typed referral joins its patient, and changes nothing that is learned', async () => {
  const { notes, referrals, queue } = await filled();
  await referrals.setRules({ rejectionDays: 100 });
  const before = await notes.forTraining();
  const number = await referrals.addLetter({ text: '', patient: ' 10 ', referred: '2026-01-01' });
  expect(await queue.open(number)).toMatchObject({ notes: { length: 3 }, bounces: [{ id: 'b9' }] });
  expect(await notes.forTraining()).toEqual(before);
  const stored = before.documents.map((each) => ({ ...each, text: '' }));
  expect(await notes.withTexts(stored)).toEqual(before.documents);
});

test('a deleted referral leaves no text, and later ones keep their numbers and decisions', async () => {
  const { project, notes, referrals, queue, refer } = await filled();
  const letter = { patient: '', referred: '2026-01-01' };
  const wrong = await referrals.addLetter({ ...letter, text: 'Pasted by mistake' });
  const right = await referrals.addLetter({ ...letter, text: 'Chest pain' });
  await queue.decide(right, { team: 'heart', time: 1 });
  const [before, training] = [await queue.tally('run'), await notes.forTraining()];
  await referrals.remove(wrong);
  await referrals.remove(WAITING);
  expect(JSON.stringify(await project.shelf.all('referrals'))).not.toContain('mistake');
  expect(await notes.forTraining()).toEqual(training);

  const file = new File([await writeProject('a', project.shelf, '', monitor)], 'a');
  const copy = await open((await readProject(file, '', monitor)).records);
  expect(await copy.queue.tally('run')).toMatchObject({ waiting: before.waiting - 2, decided: 1 });
  expect(await copy.queue.open(right)).toMatchObject({
    referral: { letter: 'Chest pain' },
    verdict: { team: 'heart' },
  });
  const next = await referrals.addLetter({ ...letter, text: 'Rash' });
  expect((await queue.open(next)).referral.id).toBe('Letter 3');
  await refer(TABLES.referrals);
  expect(await queue.tally('run')).toMatchObject({ waiting: before.waiting });
});

test('an answer is forgotten when its history grows, or its run is deleted', async () => {
  const { project, queue, addNotes } = await filled();
  const pending = async () => (await queue.pending('run')).map(({ id }) => id);
  await queue.record(
    'run',
    (await pending()).map((id) => ({ id, ...ANSWER })),
  );
  expect(await pending()).toEqual([]);
  await addNotes(
    'patient,date,text\n0058,2024-01-01,Found in an old file\n0059,2025-01-01,Came too late',
  );
  expect(await pending()).toEqual([String(WAITING)]);
  expect(await project.shelf.all('suggestions')).toHaveLength(1);
  await new RunsService(() => project).remove('run');
  expect(await project.shelf.all('suggestions')).toEqual([]);
});

test('a project of format 1 takes referrals, and its file then keeps them with their verdicts', async () => {
  const read = async (bytes: BlobPart) =>
    (await readProject(new File([bytes], 'a'), '', monitor)).records;
  const old = await open(
    await read(
      readFileSync(new URL('../../project/file/fixtures/format-1.bedside', import.meta.url)),
    ),
  );
  expect(await old.notes.summary()).toMatchObject({
    task: 'classify',
    training: { train: 32, test: 8 },
  });
  await expect(old.refer(TABLES.referrals)).rejects.toThrow(/No note in this project has a/);
  await old.addNotes(TABLES.notes);
  await old.refer(TABLES.referrals);
  await old.queue.decide(WAITING, { reason: '=1+1', time: 0 });

  const copy = await open(await read(await writeProject('a', old.project.shelf, '', monitor)));
  expect(await copy.notes.summary()).toEqual(await old.notes.summary());
  expect(await copy.notes.forTraining()).toMatchObject({
    task: 'triage',
    documents: { length: 57 },
  });
  expect(await (await copy.queue.download('csv')).text()).toMatch(
    /r57,0058,2024-10-27,Another service,unaided,"?'=1\+1/,
  );
});
