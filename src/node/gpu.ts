/** WebGPU in Node, through the optional `webgpu` package (Dawn). */
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { DeviceHost } from '../tensor/host.ts';

const PROBE = `
  const { create } = await import(process.argv[1]);
  globalThis.gpu = create([]);
  process.exit((await gpu.requestAdapter()) ? 0 : 1);`;

let usable: Promise<boolean> | undefined;

/**
 * Asked in a child process, because Dawn's native code prints a warning for each driver that it
 * cannot load and has no switch for that. A driver that crashes or hangs is survived too.
 */
async function hasAdapter(): Promise<boolean> {
  try {
    const dawn = pathToFileURL(createRequire(import.meta.url).resolve('webgpu')).href;
    const args = ['--input-type=module', '--eval', PROBE, dawn];
    await promisify(execFile)(process.execPath, args, { timeout: 30_000 });
    return true;
  } catch {
    return false;
  }
}

export const openDawn: DeviceHost['gpu'] = async () => {
  if (!(await (usable ??= hasAdapter()))) return undefined;
  const dawn = await import('webgpu');
  // TensorFlow.js looks for these globals. Node 20 has no `navigator`.
  Object.assign(globalThis, dawn.globals);
  const navigator = ((globalThis as { navigator?: { gpu?: GPU } }).navigator ??= {});
  const gpu = (navigator.gpu = dawn.create([]));
  // Dawn's instance can keep the process alive for as long as anything refers to it.
  return { gpu, release: () => void delete navigator.gpu };
};
