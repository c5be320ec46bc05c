/** Runs readers in a process of their own, so that a hang or a vast allocation is only an outcome. */
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import type { ReaderName } from './readers.ts';

/** By name, with a character for each byte. */
export type Files = Record<string, string>;

export interface Allowance {
  seconds: number;
  megabytes: number;
}

export interface Trial {
  reader: ReaderName;
  files: Files;
  allowance: Allowance;
}

export interface Outcome {
  kind: 'read' | 'refused' | 'fault';
  message?: string;
}

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Room for any reading that is linear, and for the key of a locked project. */
function allowanceFor(files: Files): Allowance {
  const megabytes = Object.values(files).join('').length / 2 ** 20;
  return { seconds: 3 + 3 * megabytes, megabytes: 256 + 256 * megabytes };
}

export class Cage {
  private child?: ChildProcess;
  private lastWords = '';

  private constructor(private readonly folder: string) {}

  static async open(): Promise<Cage> {
    // From here, the bundle finds the packages that it imports.
    const cache = here('../../../node_modules/.cache');
    mkdirSync(cache, { recursive: true });
    const outDir = mkdtempSync(join(cache, 'fuzz-'));
    const input = [here('child.ts'), here('watchdog.ts')];
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'error',
      build: {
        ssr: true,
        outDir,
        rolldownOptions: { input, output: { entryFileNames: '[name].mjs' } },
      },
    });
    return new Cage(outDir);
  }

  async read(reader: ReaderName, files: Files, allowance = allowanceFor(files)): Promise<Outcome> {
    if (!this.child) {
      this.lastWords = '';
      this.child = fork(join(this.folder, 'child.mjs'), {
        execArgv: ['--max-old-space-size=1024'],
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      });
      this.child.stderr!.on('data', (text) => (this.lastWords += text));
      await this.answer(this.child);
      if (!this.child) throw new Error(this.lastWords);
    }
    this.child.send({ reader, files, allowance } satisfies Trial);
    return this.answer(this.child);
  }

  async close(): Promise<void> {
    if (this.child?.kill()) await once(this.child, 'close');
    rmSync(this.folder, { recursive: true });
  }

  private answer(child: ChildProcess): Promise<Outcome> {
    return new Promise((resolve) => {
      const died = () => {
        this.child = undefined;
        resolve({ kind: 'fault', message: this.lastWords.slice(0, 900) });
      };
      child.once('close', died).once('message', (outcome: Outcome) => {
        child.off('close', died);
        resolve(outcome);
      });
    });
  }
}
