/** A browser that is short of room may erase a project. This asks it not to, and notices if it has. */
import { bucketNames, openBucket } from './buckets.ts';

/** With a project's id, a key in local storage, which Chromium's eviction leaves alone. */
const EXPECTED = 'bedside.project.';

/** Whether the browser agreed. If not, storage still works. */
export async function askToPersist(): Promise<boolean> {
  if (!isSecureContext || !(await navigator.storage.persist())) return false;
  await Promise.all((await bucketNames()).map(openBucket));
  return true;
}

export async function isPersisted(): Promise<boolean> {
  return isSecureContext && navigator.storage.persisted();
}

export function expectProject(id: string): void {
  localStorage.setItem(EXPECTED + id, '');
}

/** The ids of those that have been opened here, and that the user has not deleted. */
export function expectedProjects(): string[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(EXPECTED))
    .map((key) => key.slice(EXPECTED.length));
}

export function stopExpecting(ids = expectedProjects()): void {
  for (const id of ids) localStorage.removeItem(EXPECTED + id);
}
