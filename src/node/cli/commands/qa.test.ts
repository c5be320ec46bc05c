import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tinyAnswerer } from '../../../tasks/qa/testing/checkpoint.ts';
import { writeRepo } from '../../testing/mock-hub.ts';
import { jsonLines, succeed } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

it('asks a checkpoint, as it is, the questions of a SQuAD file or typed ones', async () => {
  const cwd = scratch();
  writeRepo(join(cwd, 'base'), await tinyAnswerer());
  const context = '😀 pain in left knee';
  const qas = [
    { id: 'where', question: 'Where?', answers: [{ text: 'left knee', answer_start: 10 }] },
    { id: 'why', question: 'Why?' },
  ];
  writeFileSync(
    join(cwd, 'squad.json'),
    JSON.stringify({ data: [{ paragraphs: [{ context, qas }] }] }),
  );
  writeFileSync(join(cwd, 'notes.csv'), `id,text\na,${context}\n`);

  const always = ['--abstain', 'never'];
  const typed = ['--question', 'Where?', '--question', 'Left, or right?'];
  const [own, asked] = await Promise.all([
    succeed(cwd, 'predict', 'base', 'squad.json', ...always).then(jsonLines),
    succeed(cwd, 'predict', 'base', 'notes.csv', ...always, ...typed).then(jsonLines),
  ]);
  expect(own.map(({ id }) => id)).toEqual(['where', 'why']);
  const { answer } = own[0];
  expect(answer.text).toBe([...context].slice(answer.start, answer.end).join(''));
  expect(asked).toMatchObject([
    { id: 'a', question: 'Where?', answer },
    { id: 'a', question: 'Left, or right?' },
  ]);
});
