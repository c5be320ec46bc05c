import { describe, expect, test } from 'vitest';
import { labelled, openAll, quotes } from './testing/open-all.ts';

const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

test.each([
  ['CSV', 'id,text,label\n1,Chest pain,urgent\n2,Blood group O,routine\n'],
  ['blood groups', 'text\tlabel\npale\tO\nwell\tB\nill\tO\nfit\tO\nsore\tO\ntired\tB\n'],
  ['labels like tags', 'text\tlabel\nA large node.\tB-cell\nA small node.\tB-cell\n'],
  ['bars', 'id|flag|text\n1|t|Chest pain\n2|a|Fever\n'],
  ['JSON Lines', lines({ text: 'He said "qas": [', label: ['a'], spans: [] })],
  ['columns named as in exports', lines({ text: 'Pain', start_offset: 1, answer_start: 2 })],
  ['prose', 'Chest pain\n\nNo fever\n'],
  ['binary data', new Uint8Array([0x50, 0x4b, 3, 4, 0, 0xff, 0x80, 0])],
  ['nothing', ''],
])('leaves %s to other readers', async (_, content) => {
  expect((await openAll({ a: content })).format).toBeUndefined();
});

test('a folder holds one format, and its ids name their files', async () => {
  const conll = 'pain\tB-Sign\n.\tO\n';
  const { documents, skipped } = await openAll({
    'a.conll': conll,
    'b.conll': conll,
    'README.md': 'Hello',
  });
  expect(documents.map(({ id }) => id)).toEqual(['a-1', 'b-1']);
  expect(skipped).toEqual([expect.stringContaining('README.md')]);
  await expect(openAll({ a: conll, b: '1|t|Pain\n1|a|None' })).rejects.toThrow('mixes the formats');
});

test('PubTator', async () => {
  const { format, documents, skipped } = await openAll({
    a: [
      '7|t|Aspirin 😀',
      '7|a|Eye and ear pain | none',
      '7\t0\t7\tAspirin\tChemical\t-1',
      '7\t10\t26\tEye and ear pain\tDisease\tD1|D2\tEye pain|ear pain',
      '7\t0\t3\tEye\tDisease\tD1',
      '7\tCID\tD9\tD1\tNovel',
      '8\t0\t4\tRash\tDisease',
      '',
      '8|t|Rash',
      '8|a|',
    ].join('\r\n'),
  });
  expect(format).toBe('pubtator');
  expect(documents).toEqual([
    {
      id: '7',
      text: 'Aspirin 😀 Eye and ear pain | none',
      spans: [
        { start: 0, end: 7, label: 'Chemical' },
        { start: 10, end: 26, label: 'Disease', code: 'D1|D2', term: 'Eye pain|ear pain' },
      ],
      codeRelations: [{ from: 'D9', to: 'D1', label: 'CID', comment: 'Novel' }],
    },
    { id: '8', text: 'Rash', spans: [] },
  ]);
  expect(skipped.map((each) => each.split(':')[0]).sort()).toEqual(['a, line 5', 'a, line 7']);
});

test.each([5, 7])(
  'a PubTator title with spaces at its end has an abstract at %i',
  async (start) => {
    const { documents } = await openAll({
      a: `1|t|Rash  \n1|a|Pain\n1\t${start}\t${start + 4}\tPain\tSign`,
    });
    expect(quotes(documents[0])).toEqual(['Pain']);
  },
);

describe('SQuAD', () => {
  const context = '😀 ER is positive 😀.';
  const answer = (answer_start) => [{ text: 'positive 😀', answer_start }];
  const squad = {
    version: 'v2.0',
    data: [
      {
        title: 'A',
        paragraphs: [
          {
            context,
            qas: [
              { id: 1, question: 'ER?', answers: answer(8) },
              {
                id: 'b',
                question: 'PR?',
                answers: [],
                plausible_answers: answer(8),
                is_impossible: true,
              },
              { id: 'c', question: 'Again?', answers: answer(9) },
              { id: 'd', question: 'Wrong?', answers: answer(2) },
              { id: 'e', question: 'Only asked?' },
            ],
          },
        ],
      },
    ],
  };
  const answers = [{ start: 8, end: 18 }];

  test.each([0, 2])(
    'with an indent of %i, drops a question whose answer is lost',
    async (indent) => {
      const { format, documents, skipped } = await openAll({
        a: JSON.stringify(squad, null, indent),
      });
      expect(format).toBe('squad');
      expect(documents[0].questions).toEqual([
        { id: '1', text: 'ER?', answers },
        { id: 'b', text: 'PR?', answers: [] },
        { id: 'c', text: 'Again?', answers },
        { id: 'e', text: 'Only asked?' },
      ]);
      expect(skipped).toEqual([expect.stringContaining('record 1, paragraph 1, question 4')]);
    },
  );

  test('a question to a line', async () => {
    const row = {
      id: 'q',
      context,
      question: 'ER?',
      answers: { text: ['positive 😀'], answer_start: [8] },
    };
    expect((await openAll({ a: lines(row) })).documents[0].questions).toEqual([
      { id: 'q', text: 'ER?', answers },
    ]);
  });

  test('refuses a cut-off file without quoting it', async () => {
    const error = await openAll({ a: JSON.stringify(squad, null, 1).slice(0, -40) }).catch(
      (e) => e,
    );
    expect(error).toMatchObject({ name: 'UserError', message: expect.stringContaining('cut off') });
    expect(error.message).not.toContain('positive');
  });
});

describe('doccano', () => {
  test('classes, with one spelling', async () => {
    const row = (label) => ({ text: 'Pain', label, mrn: '007', Comments: [] });
    const { format, documents, skipped } = await openAll({
      a: lines(row(['Urgent']), row(['urgent']), row([]), row(['a', 'A'])),
    });
    expect(format).toBe('doccano');
    expect(documents[0]).toEqual({ id: '1', text: 'Pain', label: 'Urgent', patient: '007' });
    expect(documents.map(({ label }) => label)).toEqual(['Urgent', 'Urgent', undefined, 'a']);
    expect(skipped).toEqual([]);
  });

  test.each([6, 5])(
    'spans at %i, told to be in UTF-16 or code points by word edges',
    async (start) => {
      const { documents } = await openAll({
        a: lines({ data: '😀 no pain now', label: [[start, start + 4, 'Sign']] }),
      });
      expect(labelled(documents[0])).toEqual(['pain/Sign']);
    },
  );

  test('entities and relations', async () => {
    const entities = [
      { id: 9, start_offset: 0, end_offset: 3, label: 'Drug' },
      { id: 4, start_offset: 8, end_offset: 12, label: 'Sign' },
    ];
    const relations = [{ id: 1, from_id: 4, to_id: 9, type: 'treated' }];
    const { documents } = await openAll({
      a: lines({ id: 5, text: 'ASA for pain', entities, relations }),
    });
    expect(documents[0]).toMatchObject({
      id: '5',
      relations: [{ from: 1, to: 0, label: 'treated' }],
    });
    expect(quotes(documents[0])).toEqual(['ASA', 'pain']);
  });
});

describe('Label Studio', () => {
  const note = '😀 ASA for chest\npain';
  const drug = { start: 3, end: 6, text: 'ASA', labels: ['Drug'] };
  const sign = { start: 11, end: 21, text: 'chest\\npain' };

  test('choices, spans, choices for a span, and relations', async () => {
    const result = [
      { id: 'a', from_name: 'label', to_name: 'shown', type: 'labels', value: drug },
      { id: 'b', from_name: 'status', type: 'choices', value: { ...sign, choices: ['past'] } },
      { id: 'b', from_name: 'label', type: 'labels', value: { ...sign, labels: ['Sign'] } },
      { from_id: 'b', to_id: 'a', type: 'relation', direction: 'left', labels: ['treats'] },
      { from_name: 'triage', type: 'choices', value: { choices: ['urgent'] } },
    ];
    const tasks = [
      {
        id: 1,
        annotations: [{ result }, { result: [], was_cancelled: true }],
        data: { site: 'A', note, patient_id: 7 },
      },
      { id: 2, annotations: [], predictions: [{ result }], data: { note, note_id: 'n2' } },
    ];
    const { format, documents, skipped } = await openAll({ a: JSON.stringify(tasks) });
    expect({ format, skipped }).toEqual({ format: 'label-studio', skipped: [] });
    expect(documents).toEqual([
      {
        id: '1',
        text: note,
        label: 'urgent',
        patient: '7',
        spans: [
          { start: 2, end: 5, label: 'Drug' },
          { start: 10, end: 20, label: 'Sign', attributes: { status: 'past' } },
        ],
        relations: [{ from: 0, to: 1, label: 'treats' }],
      },
      { id: 'n2', text: note },
    ]);
  });

  test('of several annotations, takes the ground truth, or the latest with a warning', async () => {
    const by = (choice, more) => ({ result: [{ value: { choices: [choice] } }], ...more });
    const tasks = [
      [by('a', { ground_truth: true }), by('b')],
      [by('c', { updated_at: '2024-02-01' }), by('d', { updated_at: '2024-01-01' })],
    ].map((annotations) => ({ annotations, data: { note } }));
    const { documents, warnings } = await openAll({ a: JSON.stringify(tasks) });
    expect(documents.map(({ label }) => label)).toEqual(['a', 'c']);
    expect(warnings).toEqual([expect.stringContaining('2 annotations')]);
  });

  test('JSON-MIN', async () => {
    const tasks = [{ text: note, id: 3, label: [drug], annotator: 1, annotation_id: 8 }];
    const { documents } = await openAll({ a: JSON.stringify(tasks) });
    expect(documents).toEqual([
      { id: '3', text: note, spans: [{ start: 2, end: 5, label: 'Drug' }] },
    ]);
  });
});
