import fc from 'fast-check';

const PIECES = [
  'pain',
  'Café',
  'e\u0301',
  '😀',
  '👩‍⚕️',
  '痛',
  '=1+1',
  '-DOCSTART-',
  '#',
  'O',
  '12',
  '.',
];
const SPACES = [' ', '  ', '\t', '\n', '\r\n', '\r\n\r\n', '\u00a0', '\u2028'];

const text = fc
  .array(fc.constantFrom(...PIECES, ...SPACES), { minLength: 1, maxLength: 25, size: 'max' })
  .map((pieces) => pieces.join(''))
  .filter((joined) => /\S/.test(joined));
const label = fc.constantFrom('Drug', 'Sign_symptom', 'Œdème', 'B-cell', 'O', '__proto__');
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 3 });
const details = {
  attributes: some(fc.tuple(label, fc.oneof(fc.constant(true), label))).map(Object.fromEntries),
  code: fc.constantFrom('D006973', 'UMLS:C0020538', 'D1|MESH:D2'),
  comment: fc.constantFrom('Sure? 😀', 'Two\nlines'),
};
const detailed = (required, optional = {}) =>
  fc.record(
    { ...required, ...details, ...optional },
    { requiredKeys: Object.keys(required), noNullPrototype: true },
  );

function spanIn(text) {
  const characters = [...text];
  const edges = (length) =>
    fc
      .uniqueArray(fc.nat(characters.length), { minLength: length, maxLength: length })
      .map((found) => found.sort((a, b) => a - b));
  const whole = edges(2).map(([start, end]) => ({ start, end }));
  const parted = () =>
    edges(4).map(([start, b, c, end]) =>
      /^[\r\n]+$/.test(characters.slice(b, c).join(''))
        ? { start, end }
        : {
            start,
            end,
            fragments: [
              { start, end: b },
              { start: c, end },
            ],
          },
    );
  return fc
    .tuple(characters.length < 4 ? whole : fc.oneof(whole, parted()), detailed({ label }))
    .map(([range, rest]) => ({ ...range, ...rest }));
}

/** A text with spans that may overlap, have parts, and start or end anywhere. */
export const withSpans = text.chain((text) =>
  fc.array(spanIn(text), { maxLength: 5 }).map((spans) => ({ text, spans })),
);

/** Also with events, relations and groups among the spans. */
export const withLinks = withSpans.chain((document) => {
  if (document.spans.length === 0) return fc.constant(document);
  const span = fc.nat(document.spans.length - 1);
  return some(span).chain((triggers) => {
    const target = fc.oneof(
      span.map((span) => ({ span })),
      fc.nat(triggers.length - 1).map((event) => ({ span: triggers[event], event })),
    );
    const argument = fc.tuple(label, target).map(([role, target]) => ({ role, ...target }));
    const events = triggers.map((trigger) =>
      detailed({
        trigger: fc.constant(trigger),
        label,
        arguments: fc.uniqueArray(argument, { maxLength: 3, selector: ({ role }) => role }),
      }),
    );
    const relation = fc
      .tuple(target, target, detailed({ label }, { roles: fc.constant(['Anaphor', 'Antecedent']) }))
      .map(([from, to, rest]) => ({
        from: from.span,
        to: to.span,
        ...('event' in from && { fromEvent: from.event }),
        ...('event' in to && { toEvent: to.event }),
        ...rest,
      }));
    const group = fc.tuple(label, some(target)).map(([label, members]) => ({ label, members }));
    return fc
      .tuple(fc.tuple(...events), some(relation), some(group))
      .map(([events, relations, groups]) => ({ ...document, events, relations, groups }));
  });
});
