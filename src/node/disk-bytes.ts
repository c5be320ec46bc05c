import type { Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Bytes } from '../data/table.ts';
import { explainingRefusal } from './files.ts';

/** Node's `openAsBlob` counts bytes modulo 2³², so it would read part of a large file as all. */
export function diskBytes(path: string, opened: Stats, offset = 0, size = opened.size): Bytes {
  return {
    size,
    slice: (start, end = size) =>
      diskBytes(path, opened, offset + start, Math.max(0, Math.min(end, size) - start)),
    arrayBuffer: () =>
      explainingRefusal('read', path, async () => {
        const file = await open(path);
        try {
          const bytes = new Uint8Array(size);
          let done = 0;
          while (done < size) {
            const { bytesRead } = await file.read(bytes, done, size - done, offset + done);
            if (bytesRead === 0) break;
            done += bytesRead;
          }
          const now = await file.stat();
          if (done < size || now.size !== opened.size || now.mtimeMs !== opened.mtimeMs) {
            throw new DOMException(`${path} has changed.`, 'NotReadableError');
          }
          return bytes.buffer;
        } finally {
          await file.close();
        }
      }),
  };
}
