import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect, stream } from '../testing/read-all.ts';
import { annotationsOfRecord, annotationsToRecord } from './record.ts';
import { withLinks, withSpans } from './testing/documents.ts';
import { labelled, openAll, quotes, recorder } from './testing/open-all.ts';
import { writeBrat, writeConll } from './write.ts';

const SEEDED = { seed: 4, numRuns: 200 };

async function bratFiles(documents, warn?) {
  const files = await collect(writeBrat(stream(documents), warn));
  return Object.fromEntries(files.map(({ name, text }) => [name, text]));
}

async function conll(documents, warn?) {
  return (await collect(writeConll(stream(documents), warn))).join('');
}

test('any annotations come back from a JSON record', () => {
  fc.assert(
    fc.property(withLinks, ({ text, ...annotations }) => {
      const { report, skipped } = recorder();
      const record = JSON.parse(JSON.stringify(annotationsToRecord(annotations)));
      expect(annotationsOfRecord(record, text, report)).toEqual(annotations);
      expect(skipped).toEqual([]);
    }),
    SEEDED,
  );
});

describe('brat', () => {
  test('any document comes back', async () => {
    await fc.assert(
      fc.asyncProperty(withLinks, async (document) => {
        const documents = [{ id: 'a', ...document }];
        const read = await openAll(await bratFiles(documents));
        expect(read).toEqual({ format: 'brat', documents, warnings: [], skipped: [] });
      }),
      SEEDED,
    );
  });

  test('a role that an event has again is numbered', async () => {
    const roles = ['Theme', 'Site', 'Theme', 'Theme2', 'Theme', 'Arg1', 'Arg1'];
    const event = {
      trigger: 0,
      label: 'Bind',
      arguments: roles.map((role) => ({ role, span: 0 })),
    };
    const spans = [{ start: 0, end: 5, label: 'Bind' }];
    const files = await bratFiles([{ id: 'a', text: 'binds', spans, events: [event] }]);
    expect(files['a.ann']).toContain(
      'E1\tBind:T1 Theme:T1 Site:T1 Theme3:T1 Theme2:T1 Theme4:T1 Arg1:T1 Arg1:T1\n',
    );
  });

  test('any ids give safe names that differ in more than case', async () => {
    const odd = fc.constantFrom(
      '',
      '..',
      '../x',
      'C:\\x',
      'NUL',
      'con.x',
      'a',
      'A',
      'a-2',
      '痛'.repeat(300),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(odd, fc.string({ unit: 'binary' }))), async (ids) => {
        const names = Object.keys(await bratFiles(ids.map((id) => ({ id, text: 'x' }))));
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(2 * ids.length);
        for (const name of names) {
          expect(name).not.toMatch(/^[. -]|[/\\:*?"<>|\p{Cc}]|^(nul|con)\./iu);
          expect(Buffer.byteLength(name)).toBeLessThan(255);
        }
      }),
      SEEDED,
    );
  });

  test('a span is cut at line ends, and what brat cannot hold is told once', async () => {
    const { report, warnings } = recorder();
    const spans = [{ start: 0, end: 11, label: 'Chief complaint' }];
    const document = { text: 'chest\r\npain', label: 'urgent', spans };
    const files = await bratFiles(
      [
        { id: 'a', ...document },
        { id: 'b', ...document },
      ],
      report.warn,
    );
    expect(files['a.ann']).toBe(
      'T1\tChief_complaint 0 5;7 11\tchest pain\n#1\tUnbroken T1\tContinues over line ends\n',
    );
    expect(warnings).toEqual([
      expect.stringContaining('document labels'),
      expect.stringContaining('"Chief_complaint"'),
    ]);
  });
});

describe('CoNLL', () => {
  test('any spans that do not overlap come back, and no token is white space', async () => {
    const solid = (text) => text.replace(/\s/g, '');
    const apart = withSpans.map(({ text, spans }) => {
      const kept = [];
      for (const { start, end, label } of spans.toSorted((a, b) => a.start - b.start)) {
        const blank = !solid([...text].slice(start, end).join(''));
        if (!blank && start >= (kept.at(-1)?.end ?? 0)) kept.push({ start, end, label });
      }
      return { id: 'a', text, spans: kept };
    });
    const gist = (document) => [solid(document.text), labelled(document).map(solid)];
    await fc.assert(
      fc.asyncProperty(fc.array(apart, { minLength: 1, maxLength: 3 }), async (documents) => {
        const written = await conll(documents);
        for (const line of written.split('\n')) expect(line).toMatch(/^(\S+\t\S+)?$/);
        const read = await openAll({ 'a.conll': written });
        expect(read.documents.map(gist)).toEqual(documents.map(gist));
        expect(await conll(read.documents)).toBe(written);
      }),
      SEEDED,
    );
  });

  test('tokens break at span edges, but not inside an accented letter or a joined emoji', async () => {
    const spans = [{ start: 0, end: 3, label: 'Status' }];
    expect(await conll([{ id: 'a', text: 'nonsmoker,  cafe\u0301s\r\n👩‍⚕️', spans }])).toBe(
      '-DOCSTART-\tO\n\nnon\tB-Status\nsmoker\tO\n,\tO\ncafe\u0301s\tO\n\n👩‍⚕️\tO\n\n',
    );
  });

  test('overlaps and relations are told of', async () => {
    const { report, warnings } = recorder();
    const spans = [
      { start: 0, end: 3, label: 'Status' },
      { start: 0, end: 9, label: 'Tobacco' },
    ];
    const relations = [{ from: 1, to: 0, label: 'State' }];
    const written = await conll([{ id: 'a', text: 'nonsmoker', spans, relations }], report.warn);
    expect(quotes((await openAll({ a: written })).documents[0])).toEqual(['nonsmoker']);
    expect(warnings.join()).toMatch(/hold relations.*overlap/);
  });
});
