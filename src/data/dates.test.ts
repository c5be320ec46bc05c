import { expect, test } from 'vitest';
import { previewTable } from './read.ts';
import { fileOf, readAll, refusal } from './testing/read-all.ts';

const table = (dates, name = 'date') =>
  `text,${name}\n${dates.map((date) => `Cough,"${date}"\n`).join('')}`;
const datesOf = async (...args) => (await readAll(...args)).documents.map(({ date }) => date);

test.each([
  ...[
    '2024-03-19',
    '2024/3/19',
    '20240319',
    '19/03/2024',
    '3/19/2024',
    '19.3.24',
    '19-MAR-24',
    '19MAR2024',
    '19-MAR-24 12.00.00.000000 AM',
    '19th of March, 2024',
    'Tuesday, March 19, 2024',
    'Mar. 19 2024',
    '2024-03-19 00:00:00.000',
    '3/19/2024 12:00 AM',
    '45370',
  ].map((cell) => [cell, '2024-03-19']),
  ['19/03/2024 14:05', '2024-03-19T14:05:00'],
  ['3/19/2024 2:05:09 PM', '2024-03-19T14:05:09'],
  ['45370.75', '2024-03-19T18:00:00'],
  ['2024-03-19T23:30:00.25-0500', '2024-03-19T23:30:00.25-05:00'],
  ['2024-03-19T00:00:00Z', '2024-03-19T00:00:00Z'],
  ['1 Sept 98', '1998-09-01'],
])('%s is %s', async (cell, date) => {
  expect(await datesOf(table([cell]))).toEqual([date]);
});

test('one date, however far down, settles the order of the whole column', async () => {
  const unclear = Array(600).fill('01/02/2024');
  expect((await datesOf(table([...unclear, '13/02/2024'])))[0]).toBe('2024-02-01');
  expect((await datesOf(table([...unclear, '02/13/2024'])))[0]).toBe('2024-01-02');
  expect((await previewTable(fileOf(table([...unclear, '13/02/2024'])))).unclearDates).toEqual([]);
});

test('an unclear order is asked about where dates matter, and otherwise costs the dates', async () => {
  const content = table(['01/02/2024', '03/04/2024']);
  expect((await previewTable(fileOf(content))).unclearDates).toEqual(['date']);
  expect((await refusal(content, {}, { dates: true })).message).toMatch(/--date-order/);
  expect((await refusal(content, { date: 'date' })).message).toMatch(/--date-order/);
  expect(await datesOf(content, { dateOrder: 'month-first' })).toEqual([
    '2024-01-02',
    '2024-03-04',
  ]);

  const { documents, warnings } = await readAll(content);
  expect(documents[0]).toEqual({ id: '1', text: 'Cough', metadata: { date: '01/02/2024' } });
  expect(warnings).toEqual([expect.stringMatching(/left out.*--date-order/)]);
});

test('a column with both orders names a row of each', async () => {
  const { message } = await refusal(table(['13/02/2024', '02/13/2024']), {}, { dates: true });
  expect(message).toMatch(/day first in row 2 and the month first in row 3/);
});

test.each(['2023-02-29', '2024-13-01', '2024-03-19 25:00', '19 Foo 2024', 'unknown'])(
  '%s is no date, and is kept as it was written',
  async (cell) => {
    const { documents, warnings } = await readAll(table(['2024-03-19', cell]));
    expect(documents[1]).toEqual({ id: '2', text: 'Cough', metadata: { date: cell } });
    expect(warnings).toEqual([expect.stringContaining('not dates, row 3 first')]);
  },
);

test.each([
  ['CHARTDATE', '2024-03-19', true],
  ['seen', '19 March 2024', true],
  ['visit', '20240319', false],
  ['Date of birth', '1984-03-19', false],
  ['DOB', '1984-03-19', false],
])('is %s with %s the date of a note? %s', async (name, cell, taken) => {
  expect((await readAll(table([cell], name))).columns.date).toBe(taken ? name : undefined);
});
