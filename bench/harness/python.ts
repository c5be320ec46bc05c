/** Runs the scripts in bench/python. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installPython, type Environment } from './install.ts';
import { BENCH } from './paths.ts';
import { remote, type Remote } from './remote.ts';
import type { Context } from './row.ts';

export interface Script {
  readonly file: string;
  readonly packages: readonly string[];
  readonly environment?: Environment;
}

/** The interpreter and the script's path. */
export async function pythonCommand({
  file,
  packages,
  environment,
}: Script): Promise<[string, string]> {
  return [await installPython(packages, environment), join(BENCH, 'python', file)];
}

export function pythonEnv(threads: number): NodeJS.ProcessEnv {
  const count = String(threads);
  return {
    ...process.env,
    OMP_NUM_THREADS: count,
    MKL_NUM_THREADS: count,
    RAYON_NUM_THREADS: count,
    HF_HUB_DISABLE_PROGRESS_BARS: '1',
    HF_HUB_DISABLE_TELEMETRY: '1',
    TRANSFORMERS_VERBOSITY: 'error',
    PYTHONWARNINGS: 'ignore::FutureWarning',
    PYTHONUTF8: '1',
  };
}

export interface Python<Api> {
  readonly api: Remote<Api & { import(file: string): null }>;
  readonly pid: number;
  close(): Promise<void>;
}

/** An interpreter that has imported nothing yet. Calls are made one at a time. */
export async function startBarePython<Api>(context: Context, script: Script): Promise<Python<Api>> {
  const [python, server] = await pythonCommand({ ...script, file: 'serve.py' });
  const env = pythonEnv(context.threads);
  const child = spawn(python, [server], { stdio: ['pipe', 'pipe', 'inherit'], env });
  await once(child, 'spawn');
  const closed = once(child, 'close');
  const close = async (): Promise<void> => {
    child.kill();
    await closed;
  };
  context.defer(close);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const answer = async (): Promise<unknown> => {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${script.file} failed; see the messages above.`);
    return JSON.parse(value);
  };
  const pid = (await answer()) as number;
  const api: Python<Api>['api'] = remote((method, args) => {
    child.stdin.write(`${JSON.stringify([method, args])}\n`);
    return answer();
  });
  return { api, pid, close };
}

/** The script's functions, in a process of their own. */
export async function startPython<Api>(context: Context, script: Script): Promise<Remote<Api>> {
  const { api } = await startBarePython<object>(context, script);
  await api.import(script.file);
  return api as unknown as Remote<Api>;
}
