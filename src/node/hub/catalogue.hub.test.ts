import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import catalogue from '../../../models/catalogue.json';
import { readConfig } from '../../model/config.ts';
import { CONFIG_FILE, FILES_BESIDE_WEIGHTS, WEIGHTS_FILE } from '../../model/source.ts';
import { shapeOf } from '../../plan/shape.ts';
import { loadTokenizer } from '../../model/tokenizer.ts';
import { openCheckpoint } from '../checkpoint.ts';
import { listRemoteFiles, requestFile } from './client.ts';

const verified = catalogue.filter((entry) => entry.verified);

it.each(verified)('describes $name as the Hub does', async ({ name, bytes, shape, licence }) => {
  const files = (await listRemoteFiles(name)).filter(({ path }) =>
    [...FILES_BESIDE_WEIGHTS, WEIGHTS_FILE].includes(path),
  );
  expect(files.map(({ path }) => path)).toContain(WEIGHTS_FILE);
  expect(files.reduce((sum, { size }) => sum + size, 0)).toBe(bytes);

  const source = await openCheckpoint(name, { tokenizerOnly: true });
  const config = readConfig(await (await source.open(CONFIG_FILE))!.text(), name);
  const hash = files.find(({ path }) => path === WEIGHTS_FILE)!.lfs!.oid;
  expect(shapeOf(config, hash)).toEqual(shape);
  expect((await loadTokenizer(source)).size).toBeGreaterThan(20_000);

  const card = await buffer(Readable.from((await requestFile(name, 'README.md', 0)).bytes));
  expect(card.toString()).toContain(`\nlicense: ${licence!.toLowerCase()}\n`);
});
