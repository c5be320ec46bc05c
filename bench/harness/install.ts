/** Installs peers under bench/, apart from the product, when a row first asks for them. */
import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './commands.ts';
import { BENCH, CACHE } from './paths.ts';
import { say } from './row.ts';

const WINDOWS = process.platform === 'win32';
const NODES = {
  node20: { version: '20.20.0', variable: 'BEDSIDE_NODE20' },
  current: { version: '26.10.0', variable: 'BEDSIDE_NODE' },
};

export type NodeName = keyof typeof NODES;

function npm(command: string, cwd: string): Promise<void> {
  say(`  npm ${command}`);
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  // Through the shell, because on Windows npm is a batch file.
  return run(`npm ${command} --prefix . --no-audit --no-fund`, [], { cwd, env, shell: true });
}

export async function installJavaScriptPeers(): Promise<void> {
  const changed = (file: string): number =>
    statSync(join(BENCH, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
    await npm('ci', BENCH);
  }
}

/** medspaCy needs NumPy 1, so it cannot share PyTorch's environment. */
const ENVIRONMENTS = {
  // PyTorch goes first, so that nothing else has a say in which build it is.
  torch: { variable: 'BEDSIDE_PYTHON', folder: '.venv', pins: 'constraints.txt', first: ['torch'] },
  spacy: {
    variable: 'BEDSIDE_SPACY_PYTHON',
    folder: 'python/.venv',
    pins: 'constraints-spacy.txt',
    first: [],
  },
};

export type Environment = keyof typeof ENVIRONMENTS;

const installed = new Set<string>();

/** An interpreter that has these packages, at the versions in its file of constraints. */
export async function installPython(
  packages: readonly string[],
  environment: Environment = 'torch',
): Promise<string> {
  const { variable, folder, pins, first } = ENVIRONMENTS[environment];
  const given = process.env[variable];
  if (given) return given;
  const venv = join(BENCH, folder);
  const python = join(venv, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) {
    say('  making a Python environment, which takes some minutes');
    await run(WINDOWS ? 'python' : 'python3', ['-m', 'venv', venv]);
  }
  const constraints = join(BENCH, 'python', pins);
  for (const group of [first, packages]) {
    if (group.every((name) => installed.has(name))) continue;
    await run(python, ['-m', 'pip', 'install', '-qq', '--constraint', constraints, ...group]);
    for (const name of group) installed.add(name);
  }
  return python;
}

export async function installNode(name: NodeName): Promise<string> {
  const { version, variable } = NODES[name];
  const given = process.env[variable];
  if (given) return given;
  if (parseInt(process.versions.node) === parseInt(version)) return process.execPath;
  const folder = join(CACHE, `node-${version}`);
  const node = join(folder, 'node_modules/node/bin', WINDOWS ? 'node.exe' : 'node');
  if (!existsSync(node)) {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'package.json'), '{}');
    await npm(`install node@${version}`, folder);
  }
  return node;
}
