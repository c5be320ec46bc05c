import { expect, test } from 'vitest';
import { readRequest } from './request.ts';

function order(...dates: (string | undefined)[]) {
  const notes = dates.map((date, i) => ({ id: 'abc'[i], date, text: 'Knee pain.' }));
  const { documents } = readRequest({ documents: [{ notes }] }, 'triage');
  return documents[0].notes!.map(({ id }) => id).join('');
}

test('orders dated notes as the rows of a table are ordered, and leaves others as given', () => {
  expect(order('2024-01-01', '2024-01-01', '2020-01-01')).toBe('bac');
  expect(order('2020-01-01', undefined, '2024-01-01')).toBe('abc');
});
