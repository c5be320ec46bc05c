import { expect, test } from 'vitest';
import { z } from 'zod';
import { fieldsOf } from './fields.ts';

const [rate, method, balance, parts, phrases] = fieldsOf(
  z.object({
    rate: z.number().positive().optional().meta({ title: 'Rate', description: 'How fast.' }),
    method: z.enum(['a', 'b']).default('b'),
    balance: z.boolean().default(true),
    parts: z.array(z.enum(['a', 'b'])),
    phrases: z.array(z.string()),
  }),
);

test('fields come from the schema', () => {
  expect(rate).toMatchObject({ kind: 'number', title: 'Rate', description: 'How fast.' });
  expect(method).toMatchObject({ kind: 'choice', choices: ['a', 'b'], default: 'b' });
  expect(balance).toMatchObject({ kind: 'choice', choices: [true, false], default: true });
});

test('typed text becomes a value that the schema judges', () => {
  expect([' 1e-3 ', '', 'fast'].map((text) => rate.parse(text))).toEqual([
    0.001,
    undefined,
    'fast',
  ]);
  expect(parts.parse('a b,')).toEqual(['a', 'b']);
  expect(phrases.parse('Ward 4, Elm House')).toEqual(['Ward 4', 'Elm House']);
  expect(balance.parse('false')).toBe(false);
  expect([0.001, undefined, 'fast', -1].map((value) => rate.problem(value) === undefined)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
