/** Makes the attempts at one piece of work look like one job to its caller. */
import type { Supervisor } from '../tensor/supervisor.ts';
import { Job } from './job.ts';
import type { RunState } from './run-state.ts';
import type { Monitor, Progress } from './types.ts';

/** After a fault of the device, `work` is called again with a job that resumes from its last state. */
export function supervised<T>(
  supervisor: Supervisor,
  work: (job: Job) => Promise<T>,
  monitor: Monitor = {},
): Promise<T> {
  const onProgress = monitor.onProgress && onlyNews(monitor.onProgress);
  let latest: RunState | undefined;
  return supervisor.attempt(({ setbacks, verify }) => {
    const keep = async (state: RunState): Promise<void> => {
      await verify();
      latest = state;
      await monitor.onState?.(state);
    };
    // A state takes memory, which is what the CPU is likeliest to lack.
    const wantsState = monitor.onState !== undefined || supervisor.info.kind === 'webgpu';
    const job = new Job(
      {
        ...monitor,
        onProgress,
        onState: wantsState ? keep : undefined,
        resume: latest ?? monitor.resume,
      },
      setbacks,
    );
    if (latest) job.commit();
    return work(job);
  });
}

/** Work that is done again must not set the bar back, or draw its curves twice. */
function onlyNews(report: (progress: Progress) => void): (progress: Progress) => void {
  const told = { fraction: 0, loss: 0, score: 0 };
  return ({ fraction, loss, score, ...rest }) => {
    told.fraction = Math.max(told.fraction, fraction);
    const news = {
      ...(loss && loss.step > told.loss && { loss }),
      ...(score && score.step > told.score && { score }),
    };
    told.loss = news.loss?.step ?? told.loss;
    told.score = news.score?.step ?? told.score;
    report({ ...rest, fraction: told.fraction, ...news });
  };
}
