import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { startHub, type Repo } from './mock-hub.ts';

/** An empty folder, removed when the test ends. */
export function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bedside-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Points this process, and those that it starts, at a mock Hub and an empty cache. */
export async function useHub(repos: Record<string, Repo>) {
  const [hub, cache] = [await startHub(repos), scratch()];
  onTestFinished(hub.stop);
  vi.stubEnv('HF_ENDPOINT', hub.url);
  vi.stubEnv('HF_TOKEN', undefined);
  vi.stubEnv('BEDSIDE_CACHE', cache);
  vi.stubEnv('no_proxy', '127.0.0.1');
  onTestFinished(() => void vi.unstubAllEnvs());
  return Object.assign(hub, { cache });
}
