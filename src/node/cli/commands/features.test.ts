import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tinyAnswerer } from '../../../tasks/qa/testing/checkpoint.ts';
import { writeRepo } from '../../testing/mock-hub.ts';
import { bedside } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

it('prints and saves no name or number from a report or a label cell', async () => {
  const cwd = scratch();
  writeRepo(join(cwd, 'base'), await tinyAnswerer());
  const secrets = ['Zquorbeth', '738194625'];
  const rows = secrets.flatMap((secret) => [
    `${secret} has 12% blasts.,12,${secret}`,
    `Blasts: ${secret}%.,${secret},${secret}`,
  ]);
  writeFileSync(join(cwd, 'reports.csv'), ['text,blasts,name', ...rows].join('\n'));

  const train = ['train', 'features', 'reports.csv', '--pack', 'haematology', '--model', 'base'];
  const results = await Promise.all([
    bedside(cwd, ...train, '--out', 'model'),
    bedside(cwd, ...train, '--feature', 'blasts=name', '--out', 'refused'),
  ]);
  const uses = ['predict', 'evaluate'].map((name) => bedside(cwd, name, 'model', 'reports.csv'));
  results.push(...(await Promise.all(uses)));
  expect(results.map(({ code }) => code)).toEqual([0, 2, 0, 0]);

  const folder = join(cwd, 'model');
  const saved = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  const all = JSON.stringify([results, saved]).toLowerCase();
  for (const secret of secrets) expect(all).not.toContain(secret.toLowerCase());
});
