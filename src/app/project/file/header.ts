/**
 * A project file is one line of JSON, then a gzip of JSON Lines, which a passphrase seals in pieces.
 * This is that first line. It says nothing of the project but its size.
 */
import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { parseJson } from '../../../json.ts';

const FORMAT = 'bedside-project';
/** 2 and 3 added kinds of record. */
const VERSION = 3;
const OPENING = `{"format":"${FORMAT}",`;
const MAX_HEADER_BYTES = 4096;

/** For the file, and for what it unpacks to. */
export const MAX_PROJECT_BYTES = 2 ** 31;

const hex = z.string().regex(/^[0-9a-f]{32}$/);
const schema = z.object({
  /** Of what follows this line. */
  bytes: z.int().min(0),
  unpacked: z.int().min(0),
  lock: z.object({ salt: hex, check: hex }).optional(),
});

export type Header = z.infer<typeof schema>;

export function headerLine(header: Header): Uint8Array<ArrayBuffer> {
  const json = JSON.stringify({ format: FORMAT, version: VERSION, ...header });
  return new TextEncoder().encode(`${json}\n`);
}

export function damaged(name: string): UserError {
  return new UserError(`${name} is damaged; copy it again, or export the project again.`);
}

export function tooLarge(name: string): UserError {
  return new UserError(
    `${name} is over the limit of 2 GB for a project file; export it with fewer runs, or download its notes.`,
  );
}

export interface OpenedFile {
  readonly header: Header;
  readonly line: Uint8Array;
  readonly body: Blob;
}

/** Reads the first line alone, so that most faults are found at once whatever the size. */
export async function readHeader(file: File): Promise<OpenedFile> {
  const { name, size } = file;
  const start = new Uint8Array(await file.slice(0, MAX_HEADER_BYTES).arrayBuffer());
  if (!new TextDecoder().decode(start).startsWith(OPENING)) {
    throw new UserError(
      `${name} is not a project file; choose a .bedside file that Bedside exported.`,
    );
  }
  const cutOff = new UserError(`${name} is cut off; copy or download it again.`);
  const line = start.subarray(0, start.indexOf(0x0a) + 1);
  if (line.length === 0) throw size < MAX_HEADER_BYTES ? cutOff : damaged(name);

  const json = parseJson(new TextDecoder().decode(line));
  const version = z.object({ version: z.int().min(1) }).safeParse(json).data?.version;
  if (version && version > VERSION) {
    throw new UserError(`${name} was exported by a newer Bedside; update Bedside to open it.`);
  }
  const header = schema.safeParse(json).data;
  if (!version || !header) throw damaged(name);
  if (Math.max(size, header.unpacked) > MAX_PROJECT_BYTES) throw tooLarge(name);
  const body = file.slice(line.length);
  if (body.size !== header.bytes) throw body.size < header.bytes ? cutOff : damaged(name);
  return { header, line, body };
}
