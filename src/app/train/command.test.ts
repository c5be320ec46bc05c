import { expect, test } from 'vitest';
import { trainCommand } from './command.ts';

test('writes each option as its flag', () => {
  const options = { learningRate: 1e-7, modules: ['query', 'key'], model: 'org/name-1.0' };
  expect(trainCommand('classify', 'notes.jsonl', options)).toBe(
    'npx bedside train classify notes.jsonl --out model --learning-rate 1e-7 --modules query,key --model org/name-1.0',
  );
});

test.each(['my model', '$(id)', 'a&b', '%PATH%', '--overwrite', 'a\nb', "it's"])(
  'keeps %j out of the command',
  (model) => expect(trainCommand('classify', 'n', { model })).toMatch(/ --model YOUR_MODEL$/),
);

test.each([
  ['{note} {soft:It is} {mask}.', '"{note} {soft:It is} {mask}."'],
  ...['$(id)', '`id`', '%PATH%', '!!', '"', '\\'].map((risk) => [
    `{note} ${risk}`,
    'YOUR_TEMPLATE',
  ]),
])('writes the template %j as %s', (template, word) => {
  expect(trainCommand('classify', 'n', { template }).split(' --template ')[1]).toBe(word);
});
