import type { Row } from '../../src/tasks/description.ts';
import type { Timed } from '../shared/timed.ts';
import type { Input } from './inputs.ts';
import type { Trained } from './models.ts';

export interface Session {
  answer(input: Input): Promise<Timed<Row[]>>;
  close?(): Promise<unknown>;
}

/** One of the interfaces. */
export interface Side {
  readonly title: string;
  /** Every answer includes a start-up. */
  readonly startsEachTime?: boolean;
  /** What a user does only once for a model, and is not timed. */
  install?(model: Trained): Promise<void>;
  start(model: Trained): Promise<Session>;
}

export function parseLines(text: string): Row[] {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}
