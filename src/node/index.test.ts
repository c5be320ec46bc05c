import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TINY_BERT } from './testing/mock-hub.ts';
import { notesFolder } from './testing/notes.ts';
import { ROOT, startNode } from './testing/run.ts';

const SCRIPT = `
import { openDataFile, openEngine, readModel, saveModel } from 'bedside';

const data = await openDataFile('notes.csv', {}, { label: true });
const documents = [];
for await (const document of data.documents()) documents.push(document);

const engine = await openEngine({ device: 'cpu', threads: 2 });
const options = { model: ${JSON.stringify(TINY_BERT)}, epochs: 1 };
const run = await engine.train('classify', documents, options);
await saveModel(run.files, 'model');
const model = (await engine.load(await readModel('model'))).as('classify');
const [prediction] = await model.predict(documents);
engine.close();
console.log(prediction.id, prediction.label);
`;

const MISTYPED = `
import { openEngine } from 'bedside';
// @ts-expect-error There is no such device.
const engine = await openEngine({ device: 'abacus' });
// @ts-expect-error The texts come as a list.
await engine.embed('note');
`;

it('can be imported, with its types, by another project, and prints nothing', async () => {
  const cwd = notesFolder({ 'use.mjs': SCRIPT, 'use.mts': SCRIPT, 'mistyped.mts': MISTYPED });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/bedside'), 'junction');
  const result = await startNode(cwd, ['use.mjs']).result;
  expect(result).toEqual({ code: 0, stdout: 'n0 heart\n', stderr: '' });

  const flags = '--noEmit --strict --skipLibCheck --module nodenext use.mts mistyped.mts';
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const checked = await startNode(cwd, [tsc, ...flags.split(' ')]).result;
  expect(checked).toMatchObject({ code: 0, stdout: '' });
});
