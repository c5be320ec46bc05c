/** The page only passes calls to the worker that its address names. */
import { wrap } from 'comlink';

export type Calls = [method: string, args: unknown[]][];

declare global {
  interface Window {
    call(method: string, args: unknown[]): Promise<unknown>;
    /** When the calls in the address were answered, in milliseconds since navigation began. */
    answered: Promise<number>;
  }
}

const query = new URLSearchParams(location.search);

function connect(): Window['call'] {
  const worker = new Worker(`/${query.get('worker')}/index.js`, { type: 'module' });
  const api = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
  const died = new Promise((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
  });
  return (method, args) => Promise.race([api[method](...args), died]);
}

let connection: Window['call'] | undefined;
window.call = (method, args) => (connection ??= connect())(method, args);

async function answer(calls: Calls): Promise<number> {
  for (const call of calls) await window.call(...call);
  return performance.now();
}

window.answered = answer(JSON.parse(query.get('calls') ?? '[]') as Calls);
