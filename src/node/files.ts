/** The few ways in which Bedside touches the disk. */
import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, rmSync, type Stats } from 'node:fs';
import {
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  rename,
  rm,
  rmdir,
  stat,
  writeFile,
} from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../errors.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function ignoreMissing(error: unknown): undefined {
  if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
  throw error;
}

export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch(ignoreMissing);
}

export async function readTextIfPresent(path: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch(ignoreMissing);
  // Unlike `readFile`, this drops the byte-order mark that Windows editors add.
  return bytes && new TextDecoder().decode(bytes);
}

export async function hashFile(path: string, algorithm = 'sha256', prefix = ''): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest('hex');
}

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export const PART_SUFFIX = '.part';

/** A name beside `path` that no other process will choose, for a file that is not yet whole. */
export function partPath(path: string): string {
  return `${path}.${randomBytes(4).toString('hex')}${PART_SUFFIX}`;
}

/** What `partPath` has named in `folder`. @param whole The one name whose parts are wanted. */
export async function partsIn(folder: string, whole?: string): Promise<string[]> {
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  return names.flatMap((name) => {
    const own = /^(.+)\.[\da-f]{8}\.part$/s.exec(name)?.[1];
    return own !== undefined && own === (whole ?? own) ? join(folder, name) : [];
  });
}

/** Removes what killed processes left half written, which may quote notes. A live one's write fails. */
export async function removePartsIn(folder: string, whole?: string): Promise<void> {
  // In a shared folder, some may be another user's.
  for (const part of await partsIn(folder, whole).catch(() => [])) {
    // Moved first, so that no live process can put a half-removed folder in place.
    const doomed = partPath(part.replace(/\.\w+\.part$/, ''));
    await rename(part, doomed)
      .then(() => rm(doomed, { recursive: true }))
      .catch(() => {});
  }
}

export function removeParts(path: string): Promise<void> {
  return removePartsIn(dirname(resolve(path)), basename(resolve(path)));
}

export type Piece = string | Uint8Array;
type Content = Piece | AsyncIterable<Piece>;
export type NamedContent = [name: string, content: Content];

const WRITE_LENGTH = 1 << 16;

/** A write for each line would spend most of its time waiting. A format's pieces are of one type. */
export async function* gathered(
  pieces: AsyncIterable<Piece> | Iterable<Piece>,
): AsyncGenerator<Piece> {
  let text = '';
  for await (const piece of pieces) {
    if (typeof piece !== 'string') yield piece;
    else if ((text += piece).length >= WRITE_LENGTH) {
      yield text;
      text = '';
    }
  }
  yield text;
}

/** Until the content of every file is on disk, each path stays as it was. */
export async function writeWhole(...files: NamedContent[]): Promise<void> {
  const parts = files.map(([path]) => partPath(path));
  const removeParts = (): void => parts.forEach((part) => rmSync(part, { force: true }));
  process.once('exit', removeParts);
  try {
    for (const [i, [, content]] of files.entries()) {
      await writeFile(parts[i], content, { flush: true });
    }
    for (const [i, [path]] of files.entries()) await rename(parts[i], path);
  } finally {
    process.off('exit', removeParts);
    removeParts();
  }
}

/**
 * The folder, which must be new or empty, appears only once all its files are on disk. Of several
 * processes that write it at once, one succeeds.
 * @param flush Makes each file outlast a loss of power, which is slow for many small ones.
 */
export async function writeWholeFolder(
  folder: string,
  files: AsyncIterable<NamedContent> | Iterable<NamedContent>,
  flush = false,
): Promise<void> {
  const target = resolve(folder);
  const part = partPath(target);
  const removePart = (): void => rmSync(part, { recursive: true, force: true });
  process.once('exit', removePart);
  try {
    await mkdir(part, { recursive: true });
    let first: string | undefined;
    for await (const [name, content] of files) {
      first ??= name;
      await mkdir(dirname(join(part, name)), { recursive: true });
      await writeFile(join(part, name), content, { flush });
    }
    // If `removeParts` took the folder away meanwhile, the one made since lacks the earlier files.
    await stat(join(part, first ?? ''));
    // Windows cannot rename onto an empty folder.
    if (await statIfPresent(target)) await rmdir(target);
    await rename(part, target);
  } finally {
    process.off('exit', removePart);
    removePart();
  }
}

export async function checkNewFolder(folder: string): Promise<void> {
  await checkWritable(folder);
  const stats = await statIfPresent(folder);
  if (stats && (!stats.isDirectory() || (await readdir(folder)).length > 0)) {
    throw new UserError(`${folder} is already there; give --out a new or empty folder.`);
  }
}

/** Tries it, since permission bits do not tell of read-only disks. Leaves nothing behind. */
export function checkWritable(path: string): Promise<void> {
  return explainingRefusal('write', path, async () => {
    let folder = resolve(path);
    if ((await statIfPresent(folder))?.isFile()) folder = dirname(folder);
    while (!(await statIfPresent(folder)) && folder !== dirname(folder)) folder = dirname(folder);
    await rmdir(await mkdtemp(join(folder, '.bedside-')));
  });
}

/** Turns the system's refusal (no permission, a full disk) into a sentence that names `path`. */
export async function explainingRefusal<T>(
  verb: 'read' | 'write',
  path: string,
  action: () => Promise<T>,
): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
    if (reason === undefined) throw error;
    throw new UserError(`Cannot ${verb} ${path} (${reason}); put that right or use another path.`, {
      cause: error,
    });
  }
}
