/** Where `--out` goes: checked before the work starts, then written whole or not at all. */
import { rmSync } from 'node:fs';
import { mkdir, readdir, rename, rmdir, writeFile } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { checkWritable, explainingRefusal, partPath, statIfPresent, writeWhole } from '../files.ts';
import { quit } from './interrupt.ts';

type Piece = string | Uint8Array;

const WRITE_LENGTH = 1 << 16;

export function endingOf(out: string): string {
  return extname(out).slice(1).toLowerCase();
}

export async function checkOutputFile(out: string, input: string, flag = '--out'): Promise<void> {
  await checkWritable(out);
  const [target, source] = await Promise.all([out, input].map(statIfPresent));
  if (target?.isDirectory()) throw new UserError(`${out} is a folder; give ${flag} a file's name.`);
  if (target && target.dev === source?.dev && target.ino === source.ino) {
    throw new UserError(`${out} is the file being read; choose another ${flag}.`);
  }
}

export async function checkOutputFolder(out: string): Promise<void> {
  await checkWritable(out);
  const target = await statIfPresent(out);
  if (target && (!target.isDirectory() || (await readdir(out)).length > 0)) {
    throw new UserError(`${out} is already there; give --out a new or empty folder.`);
  }
}

export function writeOutputFile(
  out: string,
  pieces: AsyncIterable<Piece> | Iterable<Piece>,
): Promise<void> {
  return writing(out, () => writeWhole([out, gathered(pieces)]));
}

export function writeOutputFolder(
  out: string,
  files: AsyncIterable<{ name: string; text: string }>,
): Promise<void> {
  const part = partPath(resolve(out));
  const removePart = (): void => rmSync(part, { recursive: true, force: true });
  process.once('exit', removePart);
  return writing(out, async () => {
    await mkdir(part);
    for await (const { name, text } of files) await writeFile(join(part, name), text);
    if (await statIfPresent(out)) await rmdir(out);
    await rename(part, out);
  });
}

function writing(out: string, write: () => Promise<void>): Promise<void> {
  // Leaving by way of exit, rather than being killed, lets what is unfinished be removed.
  process.on('SIGINT', quit).on('SIGTERM', quit);
  return explainingRefusal('write', out, async () => {
    await mkdir(dirname(out), { recursive: true });
    await write();
  });
}

/** A write for each line would spend most of its time waiting. A format's pieces are of one type. */
async function* gathered(pieces: AsyncIterable<Piece> | Iterable<Piece>): AsyncGenerator<Piece> {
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
