import { expect, test } from 'vitest';
import { ColumnError, previewTable } from './read.ts';
import { fileOf, readAll, refusal } from './testing/read-all.ts';

const CELLS = {
  prose: (row) => `Seen in clinic on day ${row} with a cough and a fever`,
  remark: () => 'Called the ward',
  class: (row) => ['a', 'b'][row % 2],
  unique: (row) => `00${row}`,
  spaced: (row) => `999 000 100${row}`,
  date: (row) => `2024-03-0${1 + (row % 2)}`,
};

/** From `name:kind` pairs. */
function table(spec) {
  const columns = spec.split(',').map((column) => column.split(':'));
  const rows = [0, 1, 2, 3].map((row) => columns.map(([, kind]) => CELLS[kind](row)));
  return [columns.map(([name]) => name), ...rows].map((cells) => `${cells.join()}\n`).join('');
}

test.each([
  [
    'id:unique,note_id:unique,report:prose,text:prose,category:class,label:class',
    { id: 'id', text: 'text', label: 'label' },
  ],
  [
    'MRN:unique,visit_id:unique,NoteID:unique,Note Text:prose,Sex:class,Specialty:class',
    { patient: 'MRN', id: 'NoteID', text: 'Note Text', label: 'Specialty' },
  ],
  [
    'NHS number:spaced,Befund:remark,label:class',
    { patient: 'NHS number', text: 'Befund', label: 'label' },
  ],
  ['Befund:prose,Datum:date,Klasse:class', { text: 'Befund', date: 'Datum', label: 'Klasse' }],
  [
    ':unique,note_type:class,letter:prose,patient_id:unique',
    { text: 'letter', label: 'note_type', patient: 'patient_id' },
  ],
  [
    'Reason for the referral?:prose,Urgency:class',
    { text: 'Reason for the referral?', label: 'Urgency' },
  ],
])('proposes columns for %s', async (spec, columns) => {
  expect((await readAll(table(spec), {}, { label: true })).columns).toEqual(columns);
});

test.each([
  ['history:prose,findings:prose,label:class', 'text', ['history', 'findings']],
  ['history:prose,comment:remark,label:class', 'text', ['history', 'comment']],
  ['text:prose,text:prose,label:class', 'text', ['text', 'text (2)']],
  ['text:prose,urgency:class,specialty:class', 'label', ['urgency', 'specialty']],
  ['text:prose,label:class,note_id:unique,row_id:unique', 'id', ['note_id', 'row_id']],
  ['text:prose,label:class,mrn:class,nhs_number:class', 'patient', ['mrn', 'nhs_number']],
])('asks about %s', async (spec, role, candidates) => {
  const error = await refusal(table(spec), {}, { label: true });
  expect(error).toBeInstanceOf(ColumnError);
  expect(error).toMatchObject({ kind: 'ambiguous', role, candidates });
  expect(error.message).toMatch(`"${candidates[0]}" and "${candidates[1]}"`);
  expect(error.message).toMatch(`--${role}-column`);

  const preview = await previewTable(fileOf(table(spec)));
  expect(preview.candidates[role]).toEqual(candidates);
  expect(preview.proposed[role]).toBeUndefined();

  const answered = await readAll(table(spec), { [role]: candidates[1] }, { label: true });
  expect(answered.columns[role]).toBe(candidates[1]);
});

test('labels matter only when they are needed', async () => {
  const tied = await readAll(table('text:prose,urgency:class,specialty:class'));
  expect(tied.columns).toEqual({ text: 'text' });
  const error = await refusal(table('id:unique,text:prose'), {}, { label: true });
  expect(error).toMatchObject({ kind: 'missing', role: 'label', candidates: ['id', 'text'] });
});

test('a guessed label column is named in a warning', async () => {
  const { warnings } = await readAll(table('text:prose,sex:class'), {}, { label: true });
  expect(warnings).toEqual(['Labels were taken from the column "sex".']);
});

test('a named column is found in any case or spacing, or else the others are listed', async () => {
  const content = table('text:prose,T Stage:class,label:class');
  expect((await readAll(content, { label: 't_stage' })).columns.label).toBe('T Stage');
  const error = await refusal(content, { label: 'grade' });
  expect(error).toMatchObject({ kind: 'unknown', requested: 'grade' });
  expect(error.message).toMatch(/no column "grade".*"text", "T Stage" and "label"/);
});

test('an empty name leaves a role without a column', async () => {
  const { columns } = await readAll(table('text:prose,id:unique'), { id: '' });
  expect(columns).toEqual({ text: 'text' });
});

test('remembered columns come after the named and before the guessed', async () => {
  const needs = { label: true, remembered: { text: 'history', label: 'stage', id: 'gone' } };
  const content = table('text:prose,history:prose,label:class,stage:class');
  expect((await readAll(content, {}, needs)).columns).toEqual({ text: 'history', label: 'stage' });
  expect((await readAll(content, { label: 'label' }, needs)).columns.label).toBe('label');

  const other = table('letter:prose,category:class');
  expect(await refusal(other, {}, needs)).toMatchObject({ role: 'label', requested: 'stage' });
  const { columns } = await readAll(other, {}, { remembered: needs.remembered });
  expect(columns).toEqual({ text: 'letter' });
});
