/** `npm run bench:NAME`: builds Bedside, and the benchmark if it is TypeScript, then runs it. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { buildIfNeeded, installIfNeeded, run } from '../scripts/bootstrap.js';

const [name, ...given] = process.argv.slice(2);
const isBundled = existsSync(`bench/${name}/main.ts`);

await installIfNeeded();
await buildIfNeeded();
if (isBundled) {
  const config = `bench/${name}/vite.config.ts`;
  const own = existsSync(config) ? `--config ${config}` : '';
  await run(`vite build bench ${own} --ssr ${name}/main.ts --outDir dist/${name}`);
}
// In a process of its own, since some benchmarks measure theirs.
const script = isBundled ? `bench/dist/${name}/main.js` : `bench/${name}.js`;
process.exitCode =
  spawnSync(process.execPath, [script, ...given], { stdio: 'inherit' }).status ?? 1;
