/** Fails when something that is stored has no fixture for e2e/released.spec.ts to open. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VERSION } from '../../store/upgrade.ts';
import { headerLine } from './file/header.ts';
import { readProject } from './file/project-file.ts';
import { FILED_KINDS } from './file/records.ts';

const APP = new URL('../', import.meta.url);
const FIXTURES = new URL('../../../e2e/fixtures/', import.meta.url);

test('each version of the database and of the project file has a fixture', () => {
  const { version } = JSON.parse(Buffer.from(headerLine({ bytes: 0, unpacked: 0 })).toString());
  const versions = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const wanted = [
    // e2e/projects.spec.ts builds a database of version 1.
    ...versions(2, VERSION).map((each) => `database-${each}.json.br`),
    ...versions(1, version).map((each) => `format-${each}.bedside`),
  ];
  const held = [FIXTURES, new URL('project/file/fixtures/', APP)].flatMap((at) => readdirSync(at));
  expect(held).toEqual(expect.arrayContaining(wanted));
});

test('the project files hold every kind of record, and every part in its present version', async () => {
  const monitor = { onProgress() {}, signal: new AbortController().signal };
  const held = new Set<string>();
  for (const name of readdirSync(FIXTURES).filter((file) => file.endsWith('.bedside'))) {
    const file = new File([readFileSync(new URL(name, FIXTURES))], name);
    for (const { kind, key, value } of (await readProject(file, '', monitor)).records) {
      held.add(kind);
      if (kind === 'parts') held.add(`${key.split('/')[0]} ${value.version}`);
    }
  }
  // Each is declared in its own feature's file, and nothing lists them.
  const parts = readdirSync(APP, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => readFileSync(new URL(file, APP), 'utf8'))
    .flatMap((source) => [...source.matchAll(/new Part\b[^(]*\(\s*'([^']+)',\s*(\d+)/g)])
    .map(([, name, version]) => `${name} ${version}`);
  expect(parts).toContain('lexicons 1');
  expect([...FILED_KINDS, ...parts].filter((each) => !held.has(each))).toEqual([]);
});
