import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

const ENTRIES = ['cli', 'index', 'kernel-thread'].map((name) => join('dist/node', `${name}.js`));
/** As the bundler writes the `require` of a CommonJS package. */
const REQUIRE = /__require(?:\(\)\))?\("([^"]+)"\)/g;

/** By following imports, since the folder also keeps the files of earlier builds. */
function packagesOfBuild(): string[] {
  const files = new Set(ENTRIES);
  const packages = new Set<string>();
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    const imported = ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName);
    for (const name of [...imported, ...Array.from(code.matchAll(REQUIRE), (match) => match[1])]) {
      if (name.startsWith('.')) files.add(join(dirname(file), name));
      else if (!isBuiltin(name)) packages.add(name.replace(/^((@[^/]+\/)?[^/]+).*/, '$1'));
    }
  }
  return [...packages];
}

// A checkout has every package, so no command that runs in one would notice.
test('the build for Node loads only the packages that an install has', () => {
  const installed = { ...manifest.dependencies, ...manifest.optionalDependencies };
  // TensorFlow.js's fallback for a Node with no fetch of its own.
  expect(packagesOfBuild().filter((name) => !(name in installed))).toEqual(['node-fetch']);
});
