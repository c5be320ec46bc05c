/**
 * Fetches one file. It takes its real name only once its size and hash are right.
 *
 * Each process writes a part file of its own, starting from a copy of the longest that it finds.
 * So a download resumes after a crash, and two at once need no lock that could go stale.
 */
import { copyFile, mkdtemp, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../errors.ts';
import { hashFile, PART_SUFFIX, partPath, statIfPresent } from '../files.ts';
import { requestFile, type RemoteFile } from './client.ts';

/** A connection that keeps adding to the file may drop any number of times. */
const FRUITLESS_ATTEMPTS = 2;

export async function downloadFile(
  name: string,
  file: RemoteFile,
  path: string,
  onBytes: (held: number) => void,
): Promise<void> {
  if (await isIntact(path, file)) return;
  const part = partPath(path);
  try {
    const resumed = await copyLongestPart(path, part);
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
    // Another process may have finished first, and cleared this one's part away.
    if (!(await isIntact(path, file))) throw error;
  }
  await removeParts(path);
}

/** For a file that is needed before its folder in the cache is known. */
export async function downloadText(name: string, file: RemoteFile): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'bedside-'));
  try {
    const path = join(folder, file.path);
    await downloadFile(name, file, path, () => {});
    return await readFile(path, 'utf8');
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function sizeOf(path: string): Promise<number> {
  return (await statIfPresent(path))?.size ?? 0;
}

async function isIntact(path: string, { size, oid, lfs }: RemoteFile): Promise<boolean> {
  if ((await statIfPresent(path))?.size !== size) return false;
  if (lfs) return (await hashFile(path)) === lfs.oid;
  return (await hashFile(path, 'sha1', `blob ${size}\0`)) === oid;
}

async function findParts(path: string): Promise<string[]> {
  return (await readdir(dirname(path)))
    .filter((entry) => entry.startsWith(`${basename(path)}.`) && entry.endsWith(PART_SUFFIX))
    .map((entry) => join(dirname(path), entry));
}

async function removeParts(path: string): Promise<void> {
  for (const part of await findParts(path)) await rm(part, { force: true });
}

async function copyLongestPart(path: string, part: string): Promise<boolean> {
  const parts = await findParts(path);
  if (parts.length === 0) return false;
  const sizes = await Promise.all(parts.map(sizeOf));
  await copyFile(parts[sizes.indexOf(Math.max(...sizes))], part);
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
