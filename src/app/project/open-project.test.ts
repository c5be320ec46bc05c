import { expect, test, vi } from 'vitest';
import { MemoryShelf } from '../../store/shelf.ts';
import { Catalogue, originOf } from './catalogue.ts';
import { OpenProject } from './open-project.ts';
import { INFO, sourceOf } from './testing/projects.ts';

const KNEE = { id: 'a', text: 'knee', label: 'A', spans: [{ start: 0, end: 4, label: 'Site' }] };
const HIP = { id: 'a', text: 'hip', patient: 'p' };

async function opened() {
  const project = new OpenProject(INFO, new MemoryShelf());
  await project.addSource(sourceOf('a.csv', 2), [KNEE, HIP]);
  return project;
}

test('a marking replaces the whole of the last one, and outlives the tab', async () => {
  const project = await opened();
  await project.mark([{ position: 0, marking: { labels: ['B'] } }]);
  expect(await project.notes()).toEqual([
    { id: 'a', text: 'knee', labels: ['B'], position: 0, test: false, edited: true },
    { ...HIP, position: 1, test: false, edited: false },
  ]);
  expect(await new OpenProject(INFO, project.shelf).notes()).toEqual(await project.notes());
});

test('a change that cannot be stored is not made, and the next one is', async () => {
  const project = await opened();
  const before = structuredClone(await project.notes());
  vi.spyOn(project.shelf, 'write').mockRejectedValueOnce(new Error('full'));
  await expect(project.add([{ id: 'b', text: 'toe' }])).rejects.toThrow('full');
  await expect(project.mark([{ position: 2, marking: {} }])).rejects.toThrow('No note');
  expect(await project.notes()).toEqual(before);
  expect(await project.add([{ id: 'b', text: 'toe' }])).toEqual([2]);
});

test('an identical text is the same note, even between calls that overlap', async () => {
  const project = await opened();
  const toe = { id: 'b', text: 'toe', label: 'C' };
  const positions = await Promise.all([
    project.add([toe, { id: 'c', text: 'hip', label: 'B' }, toe]),
    project.add([{ id: 'd', text: 'toe' }]),
  ]);
  expect(positions).toEqual([[2, 1, 2], [2]]);
  expect((await project.notes()).map(({ label }) => label)).toEqual(['A', 'B', 'C']);
});

test('a later file adds only what is new, and leaves the user’s labels', async () => {
  const project = await opened();
  await project.mark([{ position: 0, marking: { label: 'B' } }]);
  await expect(project.addSource(sourceOf('b.csv', 2), [KNEE, HIP])).rejects.toThrow('already has');
  await project.addSource(sourceOf('b.csv', 3), [KNEE, HIP, { ...HIP, patient: 'q' }]);
  const notes = await project.notes();
  expect(notes.map(({ label, patient }) => label ?? patient)).toEqual(['B', 'p', 'q']);
});

test('the summary and the lists follow the markings', async () => {
  const project = await opened();
  await project.addSource(sourceOf('b.csv', 1), [{ ...KNEE, label: '__proto__' }]);
  const catalogue = new Catalogue(await project.notes(), []);
  expect(catalogue.summary()).toMatchObject({ labels: 2, unlabelled: 1, conflicts: 1 });
  expect(catalogue.rows('conflicts', 0).map(({ label }) => label)).toEqual(['A', '__proto__']);
  await project.mark([1, 2].map((position) => ({ position, marking: { label: 'A' } })));
  expect(catalogue.summary()).toMatchObject({
    commonestLabels: [{ label: 'A', count: 3 }],
    annotations: { spans: 1 },
    lists: { duplicates: 2, conflicts: 0 },
  });
});

test('a later file’s labels take the project’s spelling, even of a class not yet used', async () => {
  const project = await opened();
  const scheme = { classes: ['Non urgent'], spans: [], several: false };
  const value = { scheme, mode: 'classes', filter: {}, skipped: [] } as const;
  await project.shelf.write([{ kind: 'labelling', key: 'record', value }]);
  await project.addSource(sourceOf('b.csv', 3), [
    { ...KNEE, label: 'a' },
    { id: 'b', text: 'toe', label: 'a' },
    { id: 'c', text: 'heel', labels: ['NONURGENT', 'new'] },
  ]);
  const added = (await project.notes()).slice(2);
  expect(added.map(({ label, labels }) => label ?? labels)).toEqual(['A', ['Non urgent', 'new']]);
});

test('the warnings of the last file come first', () => {
  const sources = ['old', 'new'].map((name) => ({ ...sourceOf(name, 1), warnings: [name] }));
  expect(originOf(sources).warnings).toEqual(['new', 'old']);
});

test('a later file’s row numbers do not repeat the first’s, and its own ids stay', async () => {
  const project = await opened();
  await project.addSource(sourceOf('b.csv', 1), [{ id: '1', text: 'toe' }]);
  const named = { ...sourceOf('c.csv', 1), columns: { text: 'text', id: 'id' } };
  await project.addSource(named, [{ id: '007', text: 'heel' }]);
  expect((await project.notes()).map(({ id }) => id)).toEqual(['a', 'a', 'b.csv:1', '007']);
});

test('notes labelled elsewhere and added back label the project’s own', async () => {
  const project = await opened();
  await project.addSource(sourceOf('b.csv', 2), [
    { ...HIP, label: 'a' },
    { ...HIP, patient: 'other', label: 'B' },
  ]);
  expect((await project.notes()).slice(1)).toMatchObject([
    { ...HIP, position: 1, label: 'A' },
    { patient: 'other', position: 2, label: 'B' },
  ]);
});
