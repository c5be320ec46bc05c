import { vi } from 'vitest';
import { createProgram } from '../cli/program.ts';

/** Runs a command without the cost of a process. It rejects with the command's error. */
export async function inProcess(...args: string[]) {
  const output = { stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text))),
  );
  const signals = (['SIGINT', 'SIGTERM', 'SIGHUP'] as const).map(
    (name) => [name, process.listeners(name)] as const,
  );
  try {
    await createProgram().parseAsync(args, { from: 'user' });
    return output;
  } finally {
    for (const spy of spies) spy.mockRestore();
    for (const [name, before] of signals) {
      for (const each of process.listeners(name))
        if (!before.includes(each)) process.off(name, each);
    }
  }
}
