/**
 * Takes a fresh clone to a built one. It runs before anything is installed, so it uses Node alone.
 * Tools write to standard error here, because npx may run this ahead of a command's own output.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const STAMP = join(ROOT, 'dist', '.built');
const OUTPUTS = [
  'dist/node/cli.js',
  'dist/types/node/index.d.ts',
  'dist/app/index.html',
  'dist/browser/index.js',
];
/** Vite's builds go in turn, so that only the first compiles the kernels. */
const LANES = [['node', 'app', 'browser'], ['types']];
const SOURCES = [
  'index.html',
  'models/catalogue.json',
  'package-lock.json',
  'public',
  'scripts/kernels-plugin.ts',
  'scripts/licences-plugin.ts',
  'scripts/offline-plugin.ts',
  'scripts/tfjs-plugin.ts',
  'src',
  'tsconfig.types.json',
  'vite.browser.config.ts',
  'vite.config.ts',
  'vite.node.config.ts',
  'wasm',
  'workers',
];

/**
 * Through the shell, because on Windows npm and its tools are batch files.
 * @param {string} command
 * @returns {Promise<boolean>}
 */
async function succeeds(command) {
  const [code] = await once(spawn(command, { cwd: ROOT, shell: true, stdio: [0, 2, 2] }), 'exit');
  return code === 0;
}

/** @param {string[]} commands tried in turn, until one succeeds */
export async function tryEach(commands) {
  for (const command of commands) if (await succeeds(command)) return;
}

/** @param {string[]} commands */
export async function run(...commands) {
  for (const command of commands) {
    if (await succeeds(command)) continue;
    console.error(`"${command}" failed; see the messages above.`);
    process.exit(1);
  }
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

export async function installIfNeeded() {
  const installed = lockedPackages('node_modules/.package-lock.json');
  const isCurrent = Object.entries(lockedPackages('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (!isCurrent) await run('npm install --include=dev --no-save --no-audit --no-fund');
}

/**
 * A folder's own time counts too, since that is all that a deleted file changes.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || path.endsWith('.test.ts')) return 0;
  const inside = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...inside.map((entry) => lastChange(join(path, entry))));
}

export async function buildIfNeeded() {
  const built = lastChange(STAMP);
  const isCurrent =
    OUTPUTS.every((output) => existsSync(join(ROOT, output))) &&
    SOURCES.every((source) => lastChange(join(ROOT, source)) < built);
  if (isCurrent) return;
  console.error('Building Bedside…');
  // Stamped with the start, so that a file saved during the build is not missed.
  const start = new Date();
  await Promise.all(
    LANES.map((parts) => run(...parts.map((part) => `npm run --silent build:${part}`))),
  );
  writeFileSync(STAMP, '');
  utimesSync(STAMP, start, start);
}
