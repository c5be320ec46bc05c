/** Where `--out` goes: checked before the work starts, then written whole or not at all. */
import { mkdir } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { UserError } from '../../errors.ts';
import {
  checkWritable,
  explainingRefusal,
  gathered,
  removeParts,
  statIfPresent,
  writeWhole,
  writeWholeFolder,
  type Piece,
} from '../files.ts';
import { quit } from './interrupt.ts';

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
  async function* entries(): AsyncGenerator<[string, string]> {
    for await (const { name, text } of files) yield [name, text];
  }
  return writing(out, () => writeWholeFolder(out, entries()));
}

export function writing(out: string, write: () => Promise<void>): Promise<void> {
  // Leaving by way of exit, rather than being killed, lets what is unfinished be removed.
  process.on('SIGINT', quit).on('SIGTERM', quit).on('SIGHUP', quit);
  return explainingRefusal('write', out, async () => {
    await mkdir(dirname(out), { recursive: true });
    await removeParts(out);
    await write();
  });
}
