/**
 * Keeps a folder to one run at a time. Each run leaves a file of its own there and then looks for
 * others', so two that start together cannot both go on, and a killed run's file holds nobody up.
 */
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { errorCode, hashText, statIfPresent } from './files.ts';

const LOCK = /^bedside-([\da-f]{8})-(\d+)-[\da-f]{8}\.lock$/;
const RENEW_MS = 5000;
/** Age is all that can be known of another computer's run, and a process's number may be reused. */
const LAPSE_MS = 60_000;

export function isLock(name: string): boolean {
  return LOCK.test(name);
}

export class FolderLock {
  private readonly computer = hashText(hostname()).slice(0, 8);
  private readonly file: string;
  private renewing?: NodeJS.Timeout;

  constructor(private readonly folder: string) {
    const name = `bedside-${this.computer}-${process.pid}-${randomBytes(4).toString('hex')}.lock`;
    this.file = join(folder, name);
  }

  /** Release it afterwards, even if this fails. */
  async take(): Promise<void> {
    const { folder, file } = this;
    process.once('exit', this.release);
    await writeFile(file, '');
    // By the storage's clock, which is the only one that all computers share.
    const now = (await stat(file)).mtimeMs;
    for (const name of (await readdir(folder)).filter(isLock)) {
      const other = join(folder, name);
      if (other === file) continue;
      const [, computer, pid] = LOCK.exec(name) ?? [];
      const isFresh = now - ((await statIfPresent(other))?.mtimeMs ?? 0) < LAPSE_MS;
      if (isFresh && (computer !== this.computer || isRunning(Number(pid)))) {
        throw new UserError(
          `Another run is using ${folder}; let it end or choose another folder. If it was killed, try again in a minute.`,
        );
      }
      await rm(other, { force: true });
    }
    const renew = (): void => void writeFile(file, '\n', { flag: 'r+' }).catch(() => {});
    this.renewing = setInterval(renew, RENEW_MS).unref();
  }

  /** For before each change: the lock lapses while a computer sleeps. */
  async check(): Promise<void> {
    if (await statIfPresent(this.file)) return;
    throw new UserError(
      `${this.folder} has been moved, or taken over by another run, so this one has stopped.`,
    );
  }

  readonly release = (): void => {
    clearInterval(this.renewing);
    process.off('exit', this.release);
    rmSync(this.file, { force: true });
  };
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
