import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { headedSource } from '../../model/heads/testing/headed.ts';
import { FILES_BESIDE_WEIGHTS, WEIGHTS_FILE } from '../../model/source.ts';
import { notesFolder } from '../testing/notes.ts';
import { bedside, expectRefusal, jsonLines, succeed } from '../testing/run.ts';

it('trains from brat, takes a file as an option, and writes a row for each span', async () => {
  const cwd = notesFolder({
    'new.csv': 'id,text\nMRN1,No chest pain\n',
    'own.csv': 'term,code,label\nchest pain,C1,problem\n',
  });
  mkdirSync(join(cwd, 'brat'));
  for (let i = 0; i < 4; i++) {
    writeFileSync(join(cwd, `brat/${i}.txt`), `chest pain for ${i} days`);
    writeFileSync(join(cwd, `brat/${i}.ann`), 'T1\tSign 0 10\tchest pain');
  }
  await succeed(
    cwd,
    ...'train concepts brat --method baseline --label-map Sign=problem --lexicon own.csv --out model'.split(
      ' ',
    ),
  );
  expect(readFileSync(join(cwd, 'model/bedside.json'), 'utf8')).not.toContain('own.csv');
  await succeed(
    cwd,
    ...'predict model new.csv --lexicon own.csv --row-numbers --out spans.csv'.split(' '),
  );
  expect(readFileSync(join(cwd, 'spans.csv'), 'utf8')).toMatch(
    /\n1,negated,3,13,chest pain,problem,[\d.]+,true,.*C1/,
  );
  expectRefusal(
    await bedside(cwd, 'predict', 'model', 'new.csv', '--question', 'Why?'),
    /is for qa, not concepts/,
  );
});

it("runs a checkpoint with a task's head as it is", async () => {
  const cwd = notesFolder({ 'new.csv': 'id,text\na,the patient has chest pain\n' });
  const source = await headedSource('distilbert-answer', {
    architectures: ['DistilBertForQuestionAnswering'],
  });
  mkdirSync(join(cwd, 'reader'));
  for (const name of [...FILES_BESIDE_WEIGHTS, WEIGHTS_FILE]) {
    const file = await source.open(name);
    if (file) writeFileSync(join(cwd, 'reader', name), new Uint8Array(await file.arrayBuffer()));
  }
  const lines = jsonLines(
    await succeed(cwd, 'predict', 'reader', 'new.csv', '--question', 'what?'),
  );
  expect(lines).toEqual([expect.objectContaining({ id: 'a', answer: expect.any(Object) })]);
});
