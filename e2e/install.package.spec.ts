/** Bedside as another project gets it. `npm run test:package` runs this; it needs the registry. */
import { exec, execFile, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { DEFAULT_CHECKPOINT } from '../src/model/source.ts';
import { libraryExamples } from '../src/node/testing/examples.ts';
import { App } from './testing/app.ts';
import { notesCsv } from './testing/notes.ts';
import { listen, SITE } from './testing/servers.ts';
import { expect, test } from './testing/test.ts';

const ROOT = join(SITE, '../..');
const OPTIONAL = Object.keys(
  JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).optionalDependencies,
);
const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="/main.js"></script>';
const ISOLATED = `export default { preview: { headers: {
  'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } } };`;

for (const source of ['npm pack', 'a git URL']) {
  test(`works when installed from ${source}`, async ({ page, env: withHub }) => {
    // Outside the checkout, whose node_modules would make up for a missing dependency.
    const cwd = mkdtempSync(join(tmpdir(), 'bedside-package-'));
    const env = Object.fromEntries(
      Object.entries(withHub).filter(
        ([name]) => !/^npm_(config_local_prefix|package_|lifecycle)/.test(name),
      ),
    );
    const bin = (name: string) => join(cwd, 'node_modules', name, 'bin', `${name}.js`);
    const node = async (...args: string[]) =>
      (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
    // Through the shell, because on Windows npm is a batch file.
    const shell = async (line: string, folder = cwd) =>
      (await promisify(exec)(line, { cwd: folder, env, maxBuffer: 2 ** 26 })).stdout;
    const bedside = (line: string) => shell(`npx --no bedside ${line}`);
    const install = (what: string) => shell(`npm install --no-audit --no-fund ${what}`);
    const servers: { kill(): unknown }[] = [];
    async function open(...args: string[]) {
      const { port, url, stop } = await listen();
      await stop();
      servers.push(
        spawn(process.execPath, [...args, '--port', String(port)], { cwd, env, stdio: 'ignore' }),
      );
      await expect
        .poll(() =>
          fetch(url).then(
            ({ ok }) => ok,
            () => false,
          ),
        )
        .toBe(true);
      await page.goto(url);
    }

    try {
      const files = {
        'package.json': '{"type": "module"}',
        'notes.csv': notesCsv(20),
        ...libraryExamples(),
      };
      for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
      if (source === 'npm pack') {
        const [{ filename }] = JSON.parse(
          await shell(`npm pack --json --pack-destination "${cwd}"`, ROOT),
        );
        await install(`--omit=optional ./${filename}`);
        expect(OPTIONAL.filter((name) => existsSync(join(cwd, 'node_modules', name)))).toEqual([]);
      } else await install(`"git+${pathToFileURL(ROOT).href}"`);

      await bedside('train classify notes.csv --epochs 1 --threads 2 --out model');
      const [first] = (await bedside('predict model notes.csv')).split('\n');
      expect(JSON.parse(first).label).toBe('heart');
      await bedside('kit model --out kit.zip');
      await bedside('analyse notes.csv --out map.csv');
      await node('train.mjs');
      expect(await node('predict.mjs')).toMatch(/^heart /);

      // TensorFlow.js's own declarations do not pass a current compiler.
      const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
      const check = ['--noEmit', '--strict', '--checkJs', '--module', 'nodenext', 'predict.mjs'];
      const types = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node'];
      const report = await node(compiler, '--listFiles', ...check, ...types).catch(
        ({ stdout }) => stdout,
      );
      expect(report).toContain('bedside/dist/types/node/index.d.ts');
      expect(report).not.toMatch(/^(node_modules\/bedside\/|predict).*error TS/m);

      await open(bin('bedside'), 'app');
      const app = new App(page);
      await app.addNotes(notesCsv(20));
      await app.train({ Epochs: 1 });

      // Vite's own binaries are optional packages.
      await install('--include=optional --save-dev vite');
      await bedside(`pull ${DEFAULT_CHECKPOINT} --site public`);
      writeFileSync(join(cwd, 'public/notes.csv'), notesCsv(20));
      writeFileSync(join(cwd, 'index.html'), PAGE);
      const local = ['--host', '127.0.0.1'];
      await open(bin('vite'), ...local);
      await expect(page.locator('body')).toHaveText(/^heart: [\d.]+$/, { timeout: 120_000 });

      // Now by the package's plain name, and with threads.
      const example = files['main.js'].replace('bedside/browser', 'bedside');
      writeFileSync(
        join(cwd, 'main.js'),
        `${example.replace('openEngine()', 'openEngine({ threads: 2 })')}document.title = engine.device.description;`,
      );
      await node(bin('vite'), 'build');
      writeFileSync(join(cwd, 'vite.config.js'), ISOLATED);
      await open(bin('vite'), 'preview', ...local);
      await expect(page.locator('body')).toHaveText(/^heart: [\d.]+$/, { timeout: 120_000 });
      await expect(page).toHaveTitle('CPU, 2 threads');
    } finally {
      for (const server of servers) server.kill();
      rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}
