/**
 * Fetches one file. It takes its real name only once its size and hash are right.
 *
 * Each process writes a part file of its own, starting from the longest that it finds.
 * So a download resumes after a crash, and two at once need no lock that could go stale.
 */
import { copyFile, mkdtemp, open, readFile, rename, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../errors.ts';
import {
  explainingRefusal,
  hashFile,
  ignoreMissing,
  partPath,
  partsIn,
  removeParts,
  statIfPresent,
} from '../files.ts';
import { requestFile, type RemoteFile } from './client.ts';

/** A connection that keeps adding to the file may drop any number of times. */
const FRUITLESS_ATTEMPTS = 2;
/** A part that nothing has written to for this long has been abandoned. */
const IDLE_MILLISECONDS = 60_000;

export async function downloadFile(
  name: string,
  file: RemoteFile,
  path: string,
  onBytes: (held: number) => void,
): Promise<void> {
  if (await isIntact(path, file)) return;
  const part = partPath(path);
  try {
    const resumed = await startFromLongestPart(path, part);
    await fillPart(name, file, part, onBytes);
    let intact = await isIntact(part, file);
    if (!intact && resumed) {
      await rm(part);
      await fillPart(name, file, part, onBytes);
      intact = await isIntact(part, file);
    }
    if (!intact) {
      await removeParts(path);
      throw new UserError(
        `The download of ${file.path} for ${name} does not match its checksum and was thrown away; try again.`,
      );
    }
    await rename(part, path);
  } catch (error) {
    // Marks it as abandoned, so that the next attempt needs no room for a copy.
    await utimes(part, 0, 0).catch(() => {});
    // Another process may have finished first, and cleared this one's part away.
    if (!(await isIntact(path, file))) throw error;
  }
  await removeParts(path);
}

/** For a file that is needed before its folder in the cache is known. */
export function downloadText(name: string, file: RemoteFile): Promise<string> {
  return explainingRefusal('write', tmpdir(), async () => {
    const folder = await mkdtemp(join(tmpdir(), 'bedside-'));
    try {
      const path = join(folder, file.path);
      await downloadFile(name, file, path, () => {});
      return await readFile(path, 'utf8');
    } finally {
      await rm(folder, { recursive: true });
    }
  });
}

async function isIntact(path: string, { size, oid, lfs }: RemoteFile): Promise<boolean> {
  if ((await statIfPresent(path))?.size !== size) return false;
  if (lfs) return (await hashFile(path)) === lfs.oid;
  return (await hashFile(path, 'sha1', `blob ${size}\0`)) === oid;
}

/** It copies only one that may be in use, so that attempts do not pile up and fill the disk. */
async function startFromLongestPart(path: string, part: string): Promise<boolean> {
  const found = [];
  for (const other of await partsIn(dirname(path), basename(path))) {
    const { size = 0, mtimeMs = 0 } = (await statIfPresent(other)) ?? {};
    found.push({ other, size, isIdle: Date.now() - mtimeMs > IDLE_MILLISECONDS });
  }
  if (found.length === 0) return false;
  const [longest, ...shorter] = found.sort((a, b) => b.size - a.size);
  for (const { other, isIdle } of shorter) if (isIdle) await rm(other, { force: true });
  const start = async (): Promise<void> => {
    if (!longest.isIdle) return copyFile(longest.other, part);
    // Marked as in use first, so that no other process takes it from this one.
    await utimes(longest.other, new Date(), new Date());
    await rename(longest.other, part);
  };
  // Another process may have taken it first.
  await start().catch(ignoreMissing);
  return true;
}

async function fillPart(
  name: string,
  file: RemoteFile,
  part: string,
  onBytes: (held: number) => void,
): Promise<void> {
  const handle = await open(part, (await statIfPresent(part)) ? 'r+' : 'w');
  try {
    let held = (await handle.stat()).size;
    for (let fruitless = 0; held < file.size;) {
      if (fruitless === FRUITLESS_ATTEMPTS) {
        const percent = Math.floor((100 * held) / file.size);
        throw new UserError(
          `The download of ${file.path} for ${name} was cut off at ${percent}%; try again to carry on from there.`,
        );
      }
      const before = held;
      const { start, bytes } = await requestFile(name, file.path, held);
      let position = start;
      for await (const chunk of untilDropped(bytes)) {
        position += (await handle.write(chunk, 0, chunk.length, position)).bytesWritten;
        held = Math.max(held, position);
        if (held > file.size) break;
        onBytes(held);
      }
      fruitless = held > before ? 0 : fruitless + 1;
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function* untilDropped(
  bytes: AsyncIterable<Uint8Array> | Uint8Array[],
): AsyncIterable<Uint8Array> {
  try {
    yield* bytes;
  } catch {
    // The caller sees from the count of bytes that the connection dropped.
  }
}
