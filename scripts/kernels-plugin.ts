/** Compiles `wasm/` for Vite, as the module `virtual:kernels`, so that no build step comes first. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ID = 'virtual:kernels';
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SOURCES = join(ROOT, 'wasm');
const CACHE = join(ROOT, 'node_modules', '.cache', 'bedside');

const FLAGS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--use', 'abort='],
  ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  ...['--noExportMemory', '--enable', 'simd,threads'],
  // Keeps function names, for profiles.
  '--debug',
];

export default function kernels({ roundToBytes = false } = {}): Plugin {
  const flags = [...FLAGS, '--use', `ROUND_TO_BYTES=${Number(roundToBytes)}`];
  return {
    name: 'bedside-kernels',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const plain = await compile(flags);
      const relaxed = await compile([...flags, '--enable', 'relaxed-simd']);
      return `export const plain = '${plain}';\nexport const relaxed = '${relaxed}';`;
    },
  };
}

/** The module in base64, from the cache if neither the sources nor the flags have changed. */
async function compile(flags: string[]): Promise<string> {
  const hash = createHash('sha256').update(flags.join(' '));
  for (const name of readdirSync(SOURCES)) hash.update(readFileSync(join(SOURCES, name)));
  const cached = join(CACHE, `${hash.digest('hex')}.wasm`);
  if (!existsSync(cached)) {
    const partial = `${cached}.${crypto.randomUUID()}`;
    await mkdir(CACHE, { recursive: true });
    const { default: asc } = await import('assemblyscript/asc');
    const { error, stderr } = await asc.main(
      ['index.ts', '--baseDir', SOURCES, '--outFile', 'kernels.wasm', ...flags],
      { readFile: readSource, writeFile: (_name, contents) => writeFile(partial, contents) },
    );
    if (error) throw new Error(`The kernels did not compile:\n${stderr.toString()}`);
    await rename(partial, cached);
  }
  return readFile(cached, 'base64');
}

/** Turns a comment's closing `@inline` into the decorator (see `wasm/simd.ts`). */
function readSource(name: string, folder: string): string | null {
  const path = join(folder, name);
  return existsSync(path)
    ? readFileSync(path, 'utf8').replace(/@inline\s+\*\//g, '*/ @inline')
    : null;
}
