/** Streams a file as text: `chardet` names the encoding and `@exodus/bytes` decodes. */
import { TextDecoder } from '@exodus/bytes/encoding.js';
import chardet from 'chardet';
import { UserError } from '../errors.ts';
import type { Bytes, DataFile, Warn } from './table.ts';

const BLOCK_BYTES = 1 << 20;
const SAMPLE_BYTES = 1 << 14;

export async function readBytes(blob: Bytes, start: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(start, start + length).arrayBuffer());
}

/** Reads a block only when the last one has been taken. */
export async function* readText(
  { name, blob }: DataFile,
  warn: Warn,
  blockBytes = BLOCK_BYTES,
): AsyncGenerator<string> {
  // ASCII says nothing of the encoding, so the question waits for the first byte that is not.
  let decoder = new TextDecoder();
  let named = false;
  for (let start = 0; start < blob.size; start += blockBytes) {
    const block = await readBytes(blob, start, blockBytes);
    const telling: number = named ? -1 : firstBeyondAscii(block);
    const sample = telling < 0 ? undefined : await sampleAround(blob, start + telling);
    let text: string;
    try {
      if (sample) decoder = new TextDecoder(encodingOf(sample) ?? '', { fatal: true });
      text = decoder.decode(block, { stream: start + blockBytes < blob.size });
    } catch (cause) {
      throw new UserError(
        `${name} is not text, is cut off, or has an encoding that cannot be read; save it again as UTF-8 ("CSV UTF-8" in Excel).`,
        { cause },
      );
    }
    named ||= telling >= 0;
    if (!decoder.encoding.startsWith('utf-')) {
      // It names no file, so that a folder of such letters leaves room for other warnings.
      warn(
        `Text that is not UTF-8 was read as ${decoder.encoding}; if accents look wrong, save its file as UTF-8 ("CSV UTF-8" in Excel).`,
      );
    }
    yield text;
  }
}

export async function wholeText(file: DataFile, warn: Warn = () => {}): Promise<string> {
  let whole = '';
  for await (const text of readText(file, warn)) whole += text;
  return whole;
}

/** A zero counts, being half of most UTF-16 characters. */
function firstBeyondAscii(bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === 0 || bytes[i] > 0x7f) return i;
  return -1;
}

function sampleAround(blob: Bytes, position: number): Promise<Uint8Array> {
  return readBytes(blob, Math.max(0, position - SAMPLE_BYTES / 2), SAMPLE_BYTES);
}

/** chardet takes as long over one sample as reading a hundred short files does, so UTF-8 is told first. */
function encodingOf(sample: Uint8Array): string | null {
  const text = new TextDecoder().decode(sample, { stream: true });
  const isUtf8 = /\P{ASCII}/u.test(text) && !text.includes('\0') && !text.includes('\uFFFD');
  return isUtf8 ? 'utf-8' : chardet.detect(fourfold(sample));
}

/**
 * chardet 2.2 is sure of a multi-byte encoding only after several of its characters, and with fewer may
 * rate plain English higher as Latin-1. So it is shown the sample four times, joined between characters.
 */
function fourfold(bytes: Uint8Array): Uint8Array {
  const toLastAscii = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
  const tellsAtFileEnd = bytes.length < SAMPLE_BYTES && firstBeyondAscii(toLastAscii) < 0;
  const whole = tellsAtFileEnd ? bytes : toLastAscii;
  return new Uint8Array([...whole, ...whole, ...whole, ...bytes]);
}

/** The first block of text, from which the format and its dialect are told. */
export async function readHead(file: DataFile): Promise<string> {
  for await (const text of readText(file, () => {})) return text;
  return '';
}

/**
 * The text of the last bytes, whose first line may be garbled. It is `broken` if it stops within a
 * character of the encoding that the start of the file shows.
 */
export async function readEnd(
  blob: Bytes,
  length: number,
): Promise<{ text: string; broken: boolean }> {
  const telling = firstBeyondAscii(await readBytes(blob, 0, BLOCK_BYTES));
  const named = telling < 0 ? null : encodingOf(await sampleAround(blob, telling));
  const decoder = new TextDecoder(named ?? 'utf-8');
  // An even offset keeps the halves of UTF-16 together.
  const start = 2 * Math.floor(Math.max(0, blob.size - length) / 2);
  const text = decoder.decode(await readBytes(blob, start, blob.size - start), { stream: true });
  const unfinished = decoder.decode();
  return { text: text + unfinished, broken: named !== null && unfinished !== '' };
}

/** The last bytes as ASCII, where zips and PDFs show that they are whole. */
export async function readTail(blob: Bytes, length: number): Promise<string> {
  return new TextDecoder().decode(await readBytes(blob, Math.max(0, blob.size - length), length));
}
