/** A whole project as one file. Its first record is its name, and gzip's checksum covers them all. */
import { z } from 'zod';
import { isUserError } from '../../../errors.ts';
import type { Put, Shelf } from '../../../store/shelf.ts';
import { pacer } from '../../worker/jobs.ts';
import type { JobMonitor } from '../../worker/protocol.ts';
import { damaged, headerLine, MAX_PROJECT_BYTES, readHeader, tooLarge } from './header.ts';
import { lock, unlock } from './lock.ts';
import { FILED_KINDS, fitTogether, fromJson, toJson } from './records.ts';

/** @param passphrase empty for none */
export async function writeProject(
  name: string,
  shelf: Shelf,
  passphrase: string,
  monitor: JobMonitor,
): Promise<Blob> {
  const records: Put[] = [];
  for (const kind of FILED_KINDS) {
    for (const [key, value] of await shelf.all(kind)) records.push({ kind, key, value } as Put);
  }
  const gzip = new CompressionStream('gzip');
  const packing = new Response(gzip.readable).blob();
  const writer = gzip.writable.getWriter();
  let unpacked = 0;
  const writeLine = (json: string): Promise<void> => {
    const bytes = new TextEncoder().encode(`${json}\n`);
    if ((unpacked += bytes.length) > MAX_PROJECT_BYTES) throw tooLarge(`“${name}”`);
    return writer.write(bytes);
  };
  await writeLine(JSON.stringify({ name }));
  const pace = pacer(monitor);
  for (const [index, record] of records.entries()) {
    await pace({ stage: 'exporting', fraction: index / records.length });
    await writeLine(await toJson(record));
  }
  await writer.close();
  const body = await packing;
  if (passphrase) return lock(body, unpacked, passphrase, monitor);
  return new Blob([headerLine({ bytes: body.size, unpacked }), body]);
}

export async function readProject(
  file: File,
  passphrase: string,
  monitor: JobMonitor,
): Promise<{ name: string; records: Put[] }> {
  const opened = await readHeader(file);
  const body = await unlock(opened, file.name, passphrase, monitor);
  let name: string | undefined;
  const records: Put[] = [];
  try {
    for await (const line of linesOf(body, opened.header.unpacked, monitor)) {
      const json: unknown = JSON.parse(line);
      if (name === undefined) name = z.object({ name: z.string() }).parse(json).name;
      else records.push(fromJson(json));
    }
  } catch (error) {
    // The parsers' own messages quote the file.
    throw isUserError(error) || monitor.signal.aborted ? error : damaged(file.name);
  }
  if (name === undefined || !fitTogether(records)) throw damaged(file.name);
  return { name, records };
}

async function* linesOf(body: Blob, unpacked: number, monitor: JobMonitor): AsyncGenerator<string> {
  const reader = body.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const decoder = new TextDecoder();
  const pace = pacer(monitor);
  let [pending, read] = ['', 0];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if ((read += next.value.length) > unpacked) break;
    await pace({ stage: 'unpacking', fraction: read / unpacked });
    const lines = decoder.decode(next.value, { stream: true }).split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    yield* lines;
  }
  if (read !== unpacked || pending) throw new RangeError('The body does not match its header.');
}
