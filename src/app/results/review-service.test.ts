import { expect, test } from 'vitest';
import { notesOf, readingsOf } from '../../review/testing/answers.ts';
import type { SavedRun } from '../../store/records.ts';
import { MemoryShelf } from '../../store/shelf.ts';
import { scoreClasses } from '../../train/metrics.ts';
import { OpenProject, putNotes } from '../project/open-project.ts';
import { ReviewService } from './review-service.ts';

const SPANS = [{ start: 0, end: 1, label: 'Article' }];

/** Two test notes and one training note, all labelled "a" and all read as "b". */
async function open() {
  const labels = ['a', 'b'];
  const probabilities = [0, 1, 2].map(() => [0.1, 0.9]);
  const readings = readingsOf(probabilities);
  const model = scoreClasses({ labels, truth: ['a', 'a'], probabilities: probabilities.slice(1) });
  const run = {
    summary: { task: 'classify', labels, multiLabel: false, report: { scores: { model } } },
  } as unknown as SavedRun;
  const shelf = new MemoryShelf();
  await shelf.write([
    ...putNotes(
      notesOf([true, true, false].map((test) => ({ label: 'a', spans: SPANS, test }))),
      0,
    ),
    { kind: 'runs', key: 'r', value: run },
    {
      kind: 'findings',
      key: 'r',
      value: { test: readings.slice(0, 2), crossValidated: readings.slice(2), curve: [] },
    },
  ]);
  const project = new OpenProject(
    { id: 'p', name: 'p', created: 0, demo: false, stored: false },
    shelf,
  );
  const relabel = (position: number, label?: string) =>
    project.mark([{ position, marking: { label } }]);
  return { project, relabel, review: new ReviewService(() => project) };
}
const change = (position: number) => ({ run: 'r', position, before: ['a'], after: ['b'] });

test('a change and its undoing touch only the label', async () => {
  const { project, review } = await open();
  await review.decide(change(2));
  expect((await project.notes())[2]).toMatchObject({ label: 'b', spans: SPANS });
  await review.undo(2);
  expect((await project.notes())[2]).toMatchObject({ label: 'a', spans: SPANS });
  expect(await review.suspects('r')).toMatchObject({ suspects: [{ decision: undefined }] });
});

test('refuses to relabel a test note, or to overwrite a later label', async () => {
  const { project, relabel, review } = await open();
  await expect(review.decide(change(0))).rejects.toThrow('test note');
  await review.decide(change(2));
  await relabel(2, 'c');
  await expect(review.undo(2)).rejects.toThrow('has changed');
  await expect(review.decide(change(2))).rejects.toThrow('has changed');
  expect((await project.notes()).map(({ label }) => label)).toEqual(['a', 'a', 'c']);
});

test('says when test labels have changed or gone since the run', async () => {
  const { relabel, review } = await open();
  expect(await review.errors('r')).toMatchObject({ relabelled: false });
  await relabel(0, 'b');
  expect(await review.errors('r')).toMatchObject({
    relabelled: true,
    value: { answers: [{ right: true }, { right: false }] },
  });
  await relabel(0);
  await relabel(1);
  expect(await review.errors('r')).toBe('unlabelled');
  expect(await review.errors('imported')).toBe('no-findings');
});
