import { describe, expect, test } from 'vitest';
import { labelled, openAll, quotes } from './testing/open-all.ts';

const brat = (text, ...lines) => openAll({ 'a.txt': text, 'a.ann': lines.join('\n') });

describe('brat', () => {
  test('holds every kind of line, in any order', async () => {
    const { documents, skipped } = await brat(
      'left and right arm pain after aspirin',
      'A1\tNegated E1',
      'R1\tCAUSE Arg2:E1 Arg1:T3\t',
      'E2\tWorsening:T2 Theme:E1',
      'E1\tSymptom:T2 Site:T1 ',
      'T1\tSite 0 4;15 18\tleft arm',
      'T2\tSymptom 19 23\tpain\t',
      'T3\tDrug 30 37\taspirin',
      'M2\t__proto__ T3 oral',
      'N1\tReference T3 MESH:D001241\tAspirin',
      'N2\tReference T3 RxNorm:1191\taspirin',
      '#1\tAnnotatorNotes R1\tNot certain',
      '*\tOVERLAP E2 T3',
    );
    expect(skipped).toEqual([]);
    expect(documents[0]).toEqual({
      id: 'a',
      text: 'left and right arm pain after aspirin',
      spans: [
        {
          start: 0,
          end: 18,
          label: 'Site',
          fragments: [
            { start: 0, end: 4 },
            { start: 15, end: 18 },
          ],
        },
        { start: 19, end: 23, label: 'Symptom' },
        {
          start: 30,
          end: 37,
          label: 'Drug',
          attributes: { ['__proto__']: 'oral' },
          code: 'MESH:D001241|RxNorm:1191',
          term: 'Aspirin|aspirin',
        },
      ],
      events: [
        { trigger: 1, label: 'Worsening', arguments: [{ role: 'Theme', span: 1, event: 1 }] },
        {
          trigger: 1,
          label: 'Symptom',
          arguments: [{ role: 'Site', span: 0 }],
          attributes: { Negated: true },
        },
      ],
      relations: [{ from: 2, to: 1, toEvent: 1, label: 'CAUSE', comment: 'Not certain' }],
      groups: [{ label: 'OVERLAP', members: [{ span: 1, event: 0 }, { span: 2 }] }],
    });
  });

  test.each([
    ['code points', '👩‍⚕️ cafe\u0301  \r\npain', 14, undefined],
    ['UTF-16 units', '👩‍⚕️ cafe\u0301  \r\npain', 15, 'UTF-16'],
    ['CRLF as one', '👩‍⚕️ cafe\u0301  \r\npain', 13, 'a line end as one'],
    ['both', '😀😀😀\r\npain', 7, 'UTF-16 units and a line end as one'],
    ['CRLF that has become LF', 'a\nb\npain', 6, 'a line end as two'],
    ['composed accents', 'cafe\u0301 pain', 5, 'an accented letter as one'],
    ['a byte-order mark', '\ufeffno pain', 4, 'byte-order mark'],
    ['no byte-order mark', '\ufeffno pain', 3, undefined],
  ])('finds a span counted with %s', async (_, text, start, warning) => {
    const { documents, warnings } = await brat(text, `T1\tSign ${start} ${start + 4}\tpain`);
    expect(quotes(documents[0])).toEqual(['pain']);
    expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test('the other spans settle one that matches in two ways', async () => {
    const { documents } = await brat('😀😀no no fever', 'T1\tA 10 15\tfever', 'T2\tA 7 9\tno');
    expect(documents[0].spans.map(({ start }) => start)).toEqual([8, 5]);
    const repeated = await brat('😀😀😀no no fever', 'T1\tA 6 8\tno', 'T2\tA 12 17\tfever');
    expect(repeated.documents[0].spans.map(({ start }) => start)).toEqual([3, 9]);
  });

  test('a quote may differ in spacing and in how accents are composed', async () => {
    const { documents } = await brat('cafe\u0301  au lait', 'T1\tSign 0 14\tcafé au lait');
    expect(quotes(documents[0])).toEqual(['cafe\u0301  au lait']);
  });

  test('names each line that is left out, and what depends on it, quoting nothing', async () => {
    const { documents, skipped } = await brat(
      'Smith has pain',
      'T1\tName 1 6\tSmith',
      'T2\tSign 10 14\tpain',
      'T2\tSign 6 9\thas',
      'T3\tSign 10 99\tpain',
      'R1\tHas Arg1:T1 Arg2:T2',
      'E1\tSign:T2 Who:T1',
      'A1\tNegated T9',
      'T4\tSign 1',
    );
    expect(labelled(documents[0])).toEqual(['pain/Sign']);
    expect(documents[0].relations).toBeUndefined();
    const lines = skipped.map((each) => /^a\.ann, line (\d)/.exec(each)![1]);
    expect(lines.sort().join('')).toBe('1345678');
    expect(skipped.join()).not.toMatch(/Smith|pain/);
  });

  test('accounts for every file of a folder', async () => {
    const { documents, skipped, warnings } = await openAll({
      'x/a.TXT': 'pain',
      'x/a.ANN': 'T1\tSign 0 4\tpain\r\n',
      'y/a.txt': 'well',
      'y/a.ann': '',
      'b.txt': 'new',
      'c.ann': 'T1\tSign 0 4\tpain',
      'annotation.conf': '[entities]',
      '__MACOSX/x/._a.ann': '\0\0',
    });
    expect(documents.map(({ id, spans }) => [id, spans?.length])).toEqual([
      ['b', undefined],
      ['x/a', 1],
      ['y/a', 0],
    ]);
    expect(skipped).toEqual(['c.ann: no .txt file has its name']);
    expect(warnings).toEqual([expect.stringContaining('b.txt has no .ann')]);
  });

  test('refuses annotations without their text, and a note over the limit', async () => {
    await expect(openAll({ 'a.csv': 'T1\tSign 0 4\tpain' })).rejects.toThrow('without the .txt');
    await expect(brat('a'.repeat(2_000_001))).rejects.toThrow('a.txt is over the limit');
  });
});

describe('i2b2', () => {
  test('joins concepts, assertions and relations from sister folders', async () => {
    const { format, documents, skipped } = await openAll({
      'txt/r1.txt': 'Note 😀\r\nNo  Chest Pain after "ASA" .\r\n',
      'concept/r1.con': [
        'c="chest pain" 2:1 2:2||t="problem"',
        'c=""asa"" 2:4 2:4||t="treatment"',
        'c="after" 2:4 2:4||t="test"',
        'c="fever" 1:0 1:0||t="problem"',
        'c="cut',
      ].join('\n'),
      'ast/r1.ast': 'c="chest pain" 2:1 2:2||t="problem"||a="absent"',
      'rel/r1.rel': 'c=""asa"" 2:4 2:4||r="TrAP"||c="chest pain" 2:1 2:2',
    });
    expect(format).toBe('i2b2');
    expect(labelled(documents[0])).toEqual(['Chest Pain/problem', '"ASA"/treatment', 'after/test']);
    expect(documents[0].spans[0].attributes).toEqual({ assertion: 'absent' });
    expect(documents[0].relations).toEqual([{ from: 1, to: 0, label: 'TrAP' }]);
    expect(skipped).toEqual([
      expect.stringContaining('r1.con, line 4'),
      expect.stringContaining('r1.con, line 5'),
    ]);
  });
});
