/** Runs the built command line, as a user would. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export { freePort } from '../../../scripts/redis.js';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BIN = fileURLToPath(new URL('../../../bin/bedside.js', import.meta.url));

export interface Result {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function startNode(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const result: Promise<Result> = once(child, 'close').then(([code]) => ({ code, ...output }));
  const printed = async (stream: keyof typeof output, text: string) => {
    while (!output[stream].includes(text)) {
      const next = await Promise.race([once(child[stream], 'data'), result]);
      if (!Array.isArray(next)) expect(next[stream], next.stderr).toContain(text);
    }
  };
  return { child, result, printed };
}

export function start(cwd: string, ...args: string[]) {
  return startNode(cwd, [BIN, ...args]);
}

export function bedside(cwd: string, ...args: string[]): Promise<Result> {
  return start(cwd, ...args).result;
}

export async function succeed(cwd: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await bedside(cwd, ...args);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** The user's mistake: exit code 2, no results, and one line beside any progress. */
export function expectRefusal({ code, stdout, stderr }: Result, sentence: RegExp): void {
  const lines = stderr.split('\n').filter((line) => line && !/^\w+: \d+%/.test(line));
  expect({ code, stdout, lines }).toEqual({
    code: 2,
    stdout: '',
    lines: [expect.stringMatching(sentence)],
  });
}

export function jsonLines(text: string) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
