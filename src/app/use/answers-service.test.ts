import { expect, test } from 'vitest';
import { MemoryShelf } from '../../store/shelf.ts';
import { OpenProject, putNotes } from '../project/open-project.ts';
import { Jobs } from '../worker/jobs.ts';
import { AnswersService } from './answers-service.ts';

async function open(csv: string) {
  const shelf = new MemoryShelf();
  const notes = [
    { id: 'a', text: 'Chest pain.\r\nNo fever.\r\n', patient: 'p1', label: 'heart', test: true },
    { id: 'b', text: 'Sore knee.', patient: 'p2', label: 'bones', test: false },
  ];
  await shelf.write(putNotes(notes, 0));
  const info = { id: 'p', name: 'p', created: 0, demo: false, stored: false };
  const project = new OpenProject(info, shelf);
  const answers = new AnswersService(() => project, new Jobs());
  await answers.addFiles({ name: 'inbox.csv', blob: new Blob([csv]) }, {}, () => {});
  return { project, answers };
}

test('saves neither a pasted copy of a test note nor a note of a test patient', async () => {
  const { project, answers } = await open('patient,text\np1,Palpitations.\np2,Sore hip.\n');
  const pasted = answers.addText('Chest pain.\nNo fever.');
  await expect(answers.correct(pasted, { label: 'heart' })).rejects.toThrow('This note is in');
  await expect(answers.correct(0, { label: 'heart' })).rejects.toThrow('This patient has');
  await answers.correct(1, { label: 'bones' });
  expect((await project.notes()).slice(2)).toMatchObject([{ text: 'Sore hip.', test: false }]);
});

test('tells which label a correction would replace', async () => {
  const { answers } = await open('text\nSore knee.\nSore hip.\n');
  expect(await answers.labelsInProject(0)).toEqual(['bones']);
  expect(await answers.labelsInProject(1)).toBeUndefined();
  await answers.correct(0, { label: 'heart' });
  expect(await answers.labelsInProject(0)).toEqual(['heart']);
});

test('counts the answers to files until a download has held them', async () => {
  const { answers } = await open('text\nSore knee.\nSore hip.\n');
  const answer = (index: number) =>
    answers.record('r', 'classify', [
      { id: String(index), label: 'bones', scores: { bones: 1 }, review: false, unfamiliar: false },
    ]);
  answer(0);
  answer(answers.addText('Typed.'));
  expect(answers.tally('r').unsaved).toBe(1);
  expect(answers.tally('another run').unsaved).toBe(1);
  await answers.download('r', 'csv', false, () => {});
  expect(answers.tally('r').unsaved).toBe(0);
  answer(1);
  expect(answers.tally('r').unsaved).toBe(1);
});

test('hands over a file of short notes in several pieces, so that a stop keeps some', async () => {
  const { answers } = await open(`text\n${`${'Sore knee. '.repeat(36)}\n`.repeat(150)}`);
  expect(answers.tally('r').unanswered).toBe(150);
  expect(answers.pending('r', 0).length).toBeLessThan(50);
});
