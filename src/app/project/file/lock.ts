/**
 * Seals a file's body under a passphrase: scrypt for the key, then ChaCha20-Poly1305 on each piece.
 * A key serves one file, so a piece's number is its nonce, which fixes the order of the pieces.
 * Each also authenticates the header, which fixes how many there are.
 */
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { bytesToHex, hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import { UserError } from '../../../errors.ts';
import { heedStop } from '../../worker/jobs.ts';
import type { JobMonitor } from '../../worker/protocol.ts';
import { damaged, headerLine, type OpenedFile } from './header.ts';

/** 128 MiB of memory for each guess. The format fixes it, so no file can ask for more. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1 };
const [KEY_BYTES, SALT_BYTES, CHECK_BYTES, TAG_BYTES] = [32, 16, 16, 16];
const PIECE_BYTES = 2 ** 20;

/** `check` is stored, to tell a wrong passphrase from a damaged file. */
async function deriveKey(
  passphrase: string,
  salt: string,
  { onProgress, signal }: JobMonitor,
): Promise<{ key: Uint8Array; check: string }> {
  // Keyboards differ in how they compose an accented letter.
  const bytes = await scryptAsync(passphrase.normalize('NFKC'), hexToBytes(salt), {
    ...SCRYPT,
    dkLen: KEY_BYTES + CHECK_BYTES,
    onProgress: (fraction) => onProgress({ stage: 'keying', fraction }),
  });
  await heedStop(signal);
  return { key: bytes.subarray(0, KEY_BYTES), check: bytesToHex(bytes.subarray(KEY_BYTES)) };
}

async function mapPieces(
  blob: Blob,
  size: number,
  { signal }: JobMonitor,
  map: (piece: Uint8Array, nonce: Uint8Array) => Uint8Array,
): Promise<Blob> {
  const pieces: Blob[] = [];
  for (let start = 0; start < blob.size; start += size) {
    signal.throwIfAborted();
    const nonce = new Uint8Array(12);
    new DataView(nonce.buffer).setUint32(8, pieces.length);
    const piece = new Uint8Array(await blob.slice(start, start + size).arrayBuffer());
    pieces.push(new Blob([map(piece, nonce) as BlobPart]));
  }
  return new Blob(pieces);
}

/** Resolves to the whole file, header included. */
export async function lock(
  body: Blob,
  unpacked: number,
  passphrase: string,
  monitor: JobMonitor,
): Promise<Blob> {
  const salt = bytesToHex(randomBytes(SALT_BYTES));
  const { key, check } = await deriveKey(passphrase, salt, monitor);
  const bytes = body.size + TAG_BYTES * Math.ceil(body.size / PIECE_BYTES);
  const line = headerLine({ bytes, unpacked, lock: { salt, check } });
  const sealed = await mapPieces(body, PIECE_BYTES, monitor, (piece, nonce) =>
    chacha20poly1305(key, nonce, line).encrypt(piece),
  );
  return new Blob([line, sealed]);
}

/** Resolves to the body, as it is if the file has no lock. */
export async function unlock(
  { header, line, body }: OpenedFile,
  name: string,
  passphrase: string,
  monitor: JobMonitor,
): Promise<Blob> {
  if (!header.lock) return body;
  const { key, check } = await deriveKey(passphrase, header.lock.salt, monitor);
  if (check !== header.lock.check) {
    throw new UserError(`That is not the passphrase of ${name}; check it and try again.`);
  }
  return mapPieces(body, PIECE_BYTES + TAG_BYTES, monitor, (piece, nonce) => {
    try {
      return chacha20poly1305(key, nonce, line).decrypt(piece);
    } catch {
      throw damaged(name);
    }
  });
}
