import { Command } from 'commander';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { filesOption } from '../../file-options.ts';
import { addFlags, addTaskFlags, pickFlags } from './flags.ts';

const schema = z.object({
  learningRate: z.number().min(0).default(1),
  name: z.string().optional(),
  modules: z.array(z.enum(['query', 'value'])).default(['query']),
  balance: z.boolean().default(true),
  feature: z.record(z.string(), z.string()).optional(),
  question: z.array(z.string()).optional().meta({ format: 'text' }),
  lexicon: filesOption({}),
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

it('gathers the flags that may be repeated, and splits only pairs at commas', () => {
  expect(
    parse(
      ...['--feature', 'er=ER, first read,pr=', '--feature', 'grade=a=b'],
      ...['--question', 'Who, and when?', '--question', 'Why?'],
      ...['--lexicon', 'a,b.csv', 'c.obo'],
    ),
  ).toEqual({
    feature: { er: 'ER, first read', pr: '', grade: 'a=b' },
    question: ['Who, and when?', 'Why?'],
    lexicon: ['a,b.csv', 'c.obo'],
  });
  expect(() => parse('--feature', 'er')).toThrow('NAME=VALUE');
});

it("takes any task's values for a flag that they share, and gives each meaning once", () => {
  const task = (methods: [string, ...string[]], window: number) =>
    z.object({ method: z.enum(methods), window: z.int().default(window) });
  const command = new Command().exitOverride().configureOutput({ writeErr() {} });
  addTaskFlags(command, { a: task(['x'], 8), b: task(['x'], 8), c: task(['y'], 16) });
  expect(command.options.map(({ flags, description }) => [flags, description])).toEqual([
    ['--method <x|y>', ''],
    ['--window <N>', 'For a, b: Default: 8. For c: Default: 16.'],
  ]);
  expect(command.parse(['--method', 'y'], { from: 'user' }).opts()).toEqual({ method: 'y' });
});
