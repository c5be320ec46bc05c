/**
 * Shares one device among requests. Whatever arrives during a batch goes into the next, so an idle
 * server adds no wait. Requests take turns a document at a time, so a long one holds up no other.
 */
import { setImmediate } from 'node:timers/promises';
import type { History } from '../../../data/history.ts';
import type { Row } from '../../../tasks/description.ts';

const BATCH_DOCUMENTS = 256;

export interface Work {
  /** Only requests of one kind share a batch, which the first one's `run` answers. */
  readonly kind: string;
  readonly documents: readonly History[];
  /** Its client has gone. */
  readonly signal: AbortSignal;
  run(documents: readonly History[], signal: AbortSignal): Promise<Row[][]>;
}

interface Ticket extends Work {
  /** Of each document that has been answered. */
  readonly rows: Row[][];
  resolve(rows: Row[][]): void;
  reject(error: unknown): void;
}

type Shares = Map<Ticket, History[]>;

export class Batcher {
  private line: Ticket[] = [];
  private running: Promise<void> | undefined;

  constructor(private readonly batchCharacters: number) {}

  /** Each document's rows. */
  answer(work: Work): Promise<Row[][]> {
    if (work.documents.length === 0) return Promise.resolve([]);
    return new Promise((resolve, reject) => {
      this.line.push({ ...work, rows: [], resolve, reject });
      this.running ??= this.drain();
    });
  }

  async idle(): Promise<void> {
    await this.running;
  }

  private async drain(): Promise<void> {
    while (this.line.length > 0) {
      await this.gather();
      const shares = this.take();
      if (shares.size > 0) await this.run(shares);
    }
    this.running = undefined;
  }

  /** Node accepts one connection in a turn of its loop, and reads it in the next. */
  private async gather(): Promise<void> {
    for (let before = -1; this.line.length > before;) {
      before = this.line.length;
      await setImmediate();
      await setImmediate();
    }
  }

  /** Takes the next batch's requests out of the line. */
  private take(): Shares {
    for (const { signal, reject } of this.line) if (signal.aborted) reject(signal.reason);
    const waiting = this.line.filter(({ signal }) => !signal.aborted);
    const shares: Shares = new Map();
    let [documents, characters] = [0, 0];
    const add = (ticket: Ticket): boolean => {
      const own = shares.get(ticket) ?? [];
      const next = ticket.documents.at(ticket.rows.length + own.length);
      if (!next || documents === BATCH_DOCUMENTS) return false;
      if (documents > 0 && characters + next.text.length > this.batchCharacters) return false;
      own.push(next);
      shares.set(ticket, own);
      documents++;
      characters += next.text.length;
      return true;
    };
    let open = waiting.filter(({ kind }) => kind === waiting[0].kind);
    while (open.length > 0) open = open.filter(add);
    this.line = waiting.filter((ticket) => !shares.has(ticket));
    return shares;
  }

  private async run(shares: Shares): Promise<void> {
    const tickets = [...shares.keys()];
    let rows: Row[][];
    try {
      rows = await untilAllGone(tickets, (signal) =>
        tickets[0].run([...shares.values()].flat(), signal),
      );
    } catch (error) {
      if (shares.size === 1 || tickets.every(({ signal }) => signal.aborted)) {
        for (const { reject } of tickets) reject(error);
      } else {
        // One request's fault must not fail the others.
        for (const share of shares) await this.run(new Map([share]));
      }
      return;
    }
    for (const [ticket, { length }] of shares) {
      ticket.rows.push(...rows.splice(0, length));
      if (ticket.rows.length < ticket.documents.length) this.line.push(ticket);
      else ticket.resolve(ticket.rows);
    }
  }
}

async function untilAllGone<T>(
  works: readonly Work[],
  run: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  const check = (): void => {
    if (works.every(({ signal }) => signal.aborted)) stop.abort();
  };
  for (const { signal } of works) signal.addEventListener('abort', check);
  try {
    check();
    return await run(stop.signal);
  } finally {
    for (const { signal } of works) signal.removeEventListener('abort', check);
  }
}
