/** The back ends that the op suite runs on. One that will not open fails the suite. */
import { beforeAll, describe, expect } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from '../cpu/open.ts';
import { openWebGpu } from '../webgpu/open.ts';

type Open = () => Promise<{ close(): void }>;

export async function openTestGpu() {
  const device = await openWebGpu(testHost, { allowSoftware: true });
  if (!device) throw new Error('No WebGPU adapter was found, not even a software one.');
  return device;
}

/** A thread that cannot start fails the suite, which would otherwise run without it. */
const strictHost = { ...testHost, onRecovery: ({ message }) => expect.unreachable(message) };
const cpu = (threads: number, relaxed: boolean) => () => openCpu(strictHost, { threads, relaxed });

// Node 20 has no relaxed SIMD.
const CPUS: Record<string, Open> =
  typeof window === 'undefined'
    ? { 'cpu, 1 thread': cpu(1, false), 'cpu, 2 threads': cpu(2, false) }
    : { 'cpu, 2 threads': cpu(2, false), 'cpu, relaxed SIMD': cpu(2, true) };

function describeOn(devices: Record<string, Open>, tests: () => void) {
  describe.each(Object.entries(devices))('%s', (_name, open) => {
    beforeAll(async () => {
      const device = await open();
      return () => device.close();
    });
    tests();
  });
}

export const onEveryDevice = (tests: () => void) =>
  describeOn({ ...CPUS, webgpu: openTestGpu }, tests);

export const onEveryCpu = (tests: () => void) => describeOn(CPUS, tests);
