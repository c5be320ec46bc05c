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

/**
 * One instance serves the whole process. With webgpu 0.6.2, collecting one whose device has just
 * been destroyed hangs or crashes Node, while an idle one does not keep the process alive.
 */
let instance: Promise<GPU | undefined> | undefined;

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

async function createInstance(flags: string[]): Promise<GPU | undefined> {
  if (!(await hasAdapter())) return undefined;
  const dawn = await import('webgpu');
  Object.assign(globalThis, dawn.globals);
  return dawn.create(flags);
}

/** @param flags Dawn's own, which count only in a process's first call. */
export async function openDawn(flags: string[] = []): ReturnType<DeviceHost['gpu']> {
  const gpu = await (instance ??= createInstance(flags));
  if (!gpu) return undefined;
  // TensorFlow.js looks here. Node 20 has no `navigator`.
  const navigator = ((globalThis as { navigator?: { gpu?: GPU } }).navigator ??= {});
  navigator.gpu = gpu;
  return { gpu, release: () => void delete navigator.gpu };
}
