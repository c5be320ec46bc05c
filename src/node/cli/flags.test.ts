import { Command } from 'commander';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { addFlags, pickFlags } from './flags.ts';

const schema = z.object({
  learningRate: z.number().min(0).default(1),
  name: z.string().optional(),
  modules: z.array(z.enum(['query', 'value'])).default(['query']),
  balance: z.boolean().default(true),
});

function parse(...args: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr() {} });
  addFlags(command.option('--json'), schema).parse(args, { from: 'user' });
  return pickFlags(schema, command.opts());
}

it('leaves defaults to the schema, and other flags alone', () => {
  expect(parse('--json')).toEqual({});
});

it('reads each kind of value', () => {
  expect(
    parse('--learning-rate', '1e-3', '--name', '007', '--modules', 'query, value', '--no-balance'),
  ).toEqual({ learningRate: 0.001, name: '007', modules: ['query', 'value'], balance: false });
});

it('says what a flag takes', () => {
  expect(() => parse('--learning-rate', '')).toThrow('It must be a number from 0.');
  expect(() => parse('--modules', 'query,key')).toThrow('each one of query, value.');
});
