import { expect, it } from 'vitest';
import { TINY_BERT } from '../../testing/mock-hub.ts';
import { notesFolder } from '../../testing/notes.ts';
import { jsonLines, succeed } from '../../testing/run.ts';

it('proposes a table that works as a lexicon', async () => {
  const cwd = notesFolder({
    'few.csv': 'text\nShe has a fever and a wibble.\nHe has no wibble.\n',
    'own.csv': 'term,label\nfever,problem\n',
  });
  const flags = ['--lexicon', 'own.csv', '--model', TINY_BERT, '--device', 'cpu', '--threads', '1'];
  await succeed(cwd, 'propose', 'few.csv', ...flags, '--out', 'new.csv');
  const rows = jsonLines(await succeed(cwd, 'match', 'few.csv', '--lexicon', 'new.csv'));
  const wibble = expect.objectContaining({ text: 'wibble', label: 'problem' });
  expect(rows.map(({ spans }) => spans)).toEqual([[wibble], [wibble]]);
});
