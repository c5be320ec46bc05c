import { expect, test, vi } from 'vitest';
import { Job } from './job.ts';

test('a pause holds the work, and is left out of its time', async ({ onTestFinished }) => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  let goOn!: () => void;
  const pause = vi.fn(() => new Promise<void>((resolve) => (goOn = resolve)));
  const job = new Job({ pause });
  now.mockReturnValue(2000);
  const advanced = vi.fn();
  const advancing = job.advance().then(advanced);
  await vi.waitUntil(() => pause.mock.calls.length > 0);
  now.mockReturnValue(60_000);
  expect(advanced).not.toHaveBeenCalled();
  goOn();
  await advancing;
  expect(job.seconds).toBe(2);
});
