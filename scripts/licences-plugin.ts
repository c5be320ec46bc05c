/** The notices of the packages in a build for browsers. Vite's own list leaves out the workers'. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Not Markdown, which IIS would not send. */
const FILE = 'licences.txt';
const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/.][^/]*/;
const RULE = `\n\n${'='.repeat(80)}\n\n`;
const OPENING = `Bedside is under the Apache License 2.0, which comes first. So is each package that is marked
Apache-2.0. The notices of the packages in this build follow it.`;

function notice(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license = 'see below' } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(entry.name));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * A plugin for the main build, which writes the file, and one for its workers, which are built first.
 * @param others The packages that reach the output by another build.
 */
export default function licences(
  others: readonly string[] = [],
): Record<'main' | 'worker', Plugin> {
  const folders = new Set(others.map((name) => `node_modules/${name}`));
  const collect: Plugin['renderChunk'] = (_code, { moduleIds }) => {
    for (const id of moduleIds) {
      const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
      if (folder) folders.add(folder);
    }
  };
  const worker = { name: 'bedside-licences', renderChunk: collect };
  return {
    worker,
    main: {
      ...worker,
      generateBundle() {
        const notices = new Set([...folders].map(notice).sort());
        const source = [OPENING, readFileSync('LICENSE', 'utf8'), ...notices].join(RULE);
        this.emitFile({ type: 'asset', fileName: FILE, source: `${source}\n` });
      },
    },
  };
}
