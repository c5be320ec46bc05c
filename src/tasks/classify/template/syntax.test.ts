import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLabelWords, wordsFor } from './label-words.ts';
import { hasSoftTokens, parseTemplate, type Part } from './syntax.ts';

const strung = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((all) => all.join(''));

function written(part: Part) {
  if (part.kind === 'text') return part.text.replace(/[{}]/g, '$&$&');
  if (part.kind === 'soft-words') return `{soft:${part.text}}`;
  return part.kind === 'soft' ? `{soft*${part.count}}` : `{${part.kind}}`;
}

test('a mixed template is read part by part', () => {
  const parts = parseTemplate('{soft}{{a}} {note} {soft: It is }{soft*3} about {mask}.');
  expect(parts.map(written).join('|')).toBe(
    '{soft*1}|{{a}} |{note}| |{soft:It is}|{soft*3}| about |{mask}|.',
  );
  expect([parts, parseTemplate('{note} soft {mask}')].map(hasSoftTokens)).toEqual([true, false]);
});

test('any parts that are written out are read back', () => {
  const soft = fc.oneof(
    fc.record({ kind: fc.constant('soft'), count: fc.integer({ min: 1, max: 256 }) }),
    fc.record({ kind: fc.constant('soft-words'), text: strung('a', 'b c', ':', '*', '🙂') }),
  );
  const slots = fc.array(soft, { maxLength: 4 }).chain((some) => {
    const all = [...some, { kind: 'note' }, { kind: 'mask' }];
    return fc.shuffledSubarray(all, { minLength: all.length });
  });
  const gaps = fc.infiniteStream(fc.option(strung('{', '}', 'note', 'soft:', ' ', '\r\n', '🙂')));
  fc.assert(
    fc.property(slots, gaps, (chosen, texts) => {
      const gap = () =>
        [texts.next().value].flatMap((text) => (text ? { kind: 'text', text } : []));
      const parts = [...gap(), ...chosen.flatMap((slot) => [slot, ...gap()])] as Part[];
      expect(parseTemplate(parts.map(written).join(''))).toEqual(parts);
    }),
    { seed: 0, numRuns: 300 },
  );
});

test('any text is either read whole or refused in a sentence', () => {
  const texts = strung('{', '}', '{note}', '{mask}', '{soft*2}', '{soft:a}', 'a', ' ');
  const outcomes = new Set();
  fc.assert(
    fc.property(texts, (text) => {
      let parts;
      try {
        parts = parseTemplate(text);
      } catch (error) {
        outcomes.add('refused');
        return void expect(error).toMatchObject({ name: 'UserError' });
      }
      outcomes.add('read');
      expect(parts.map(written).join('')).toBe(text);
    }),
    { seed: 0, numRuns: 500 },
  );
  expect(outcomes.size).toBe(2);
});

test.each([
  ['About {mask}', 'has no {note}'],
  ['{note}', 'has no {mask}'],
  ['{note} {mask} {mask}', 'more than one {mask}'],
  ['🙂 {note {mask}', 'At character 3 of the template, a brace has no partner'],
  ['{note} {text} {mask}', 'At character 8 of the template, the slot is not known'],
  ['{note} {soft: } {mask}', 'no words to start from'],
  ['{note} {soft*0} {mask}', 'from 1 to 256'],
  ['{note} {soft*1e2} {mask}', 'from 1 to 256'],
])('%s is refused', (template, message) => {
  expect(() => parseTemplate(template)).toThrow(message);
});

test("a label's words are those given, or else those of its name", () => {
  const labels = ['Heart', 'ENT - Head_Neck / mRNA', 'Skin', '/'];
  expect(wordsFor(labels, ' heart = Heart, chest pain, ;\r\nSkin;')).toEqual([
    ['Heart', 'chest pain'],
    ['ENT', 'head neck', 'mRNA'],
    ['skin'],
    ['/'],
  ]);
});

test.each([
  ['=a', 'Entry 1 of the label words names no label'],
  ['a=b, c=d', 'more than one ='],
  ['a; A=b', 'Entry 2 of the label words names a label again'],
  ['a=,', 'has no words'],
])('the label words %s are refused', (text, message) => {
  expect(() => parseLabelWords(text)).toThrow(message);
});
