import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEFAULT_CHECKPOINT } from '../model/source.ts';
import { libraryExamples } from './testing/examples.ts';
import { tinyBert } from './testing/mock-hub.ts';
import { notesFolder } from './testing/notes.ts';
import { ROOT, startNode } from './testing/run.ts';
import { useHub } from './testing/scratch.ts';

const mistyped = (entry: string) => `
import { openEngine } from '${entry}';
// @ts-expect-error There is no such device.
const engine = await openEngine({ device: 'abacus' });
// @ts-expect-error The texts come as a list.
await engine.embed('note');
`;

it('runs the examples of its page in another project, with their types, and prints nothing', async () => {
  const examples = libraryExamples();
  // The browser's is run by e2e/library.spec.ts.
  expect(Object.keys(examples)).toEqual(['train.mjs', 'predict.mjs', 'main.js']);
  const typed = Object.fromEntries(
    [...Object.values(examples), ...['bedside', 'bedside/browser'].map(mistyped)].map((code, i) => [
      `typed-${i}.mts`,
      code,
    ]),
  );
  await useHub({ [DEFAULT_CHECKPOINT]: tinyBert() });
  const cwd = notesFolder({ ...examples, ...typed });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/bedside'), 'junction');

  expect(await startNode(cwd, ['train.mjs']).result).toEqual({
    code: 0,
    stdout: "[ 'bone', 'heart' ] 0 rows skipped\n",
    stderr: expect.stringMatching(/^loading 0\n(\w+ [\d.e-]+\n)+scoring 1\n$/),
  });
  expect(await startNode(cwd, ['predict.mjs']).result).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^heart \{ bone: [\d.e-]+, heart: [\d.]+ \}\n$/),
    stderr: '',
  });

  const flags = '--noEmit --strict --skipLibCheck --module nodenext'.split(' ');
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const checked = await startNode(cwd, [tsc, ...flags, ...Object.keys(typed)]).result;
  expect(checked).toMatchObject({ code: 0, stdout: '' });
});
