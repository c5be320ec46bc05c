import { expect, test } from 'vitest';
import { Jobs } from './jobs.ts';

const pause = () => new Promise((resolve) => setTimeout(resolve));

test('jobs never interleave, even after a failure', async () => {
  const jobs = new Jobs();
  const events: string[] = [];
  const job = (name: string) => async () => {
    events.push(`${name} starts`);
    await pause();
    events.push(`${name} ends`);
    if (name === 'a') throw new Error('failed');
  };
  const results = await Promise.allSettled([jobs.run(job('a')), jobs.run(job('b'))]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect(events).toEqual(['a starts', 'a ends', 'b starts', 'b ends']);
});

test('a stop reaches the running job and the waiting one, but not the next', async () => {
  const jobs = new Jobs();
  const running = jobs.run(
    ({ signal }) =>
      new Promise((resolve) => signal.addEventListener('abort', () => resolve('kept'))),
  );
  const waiting = jobs.run(async () => 'ran');
  await pause();
  jobs.stop();
  const next = jobs.run(async ({ signal }) => signal.aborted);
  await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
  expect([await running, await next]).toEqual(['kept', false]);
});
