import type { Monitor, Progress } from '../../tasks/types.ts';
import { onInterrupt } from './interrupt.ts';
import { say, showProgress } from './terminal.ts';

/** Until learning begins there is nothing to keep, so Ctrl-C is left to kill the process. */
export function stoppableMonitor(name: string, stages: Record<Progress['stage'], string>): Monitor {
  const stop = new AbortController();
  let loss = '';
  let listening = false;
  return {
    signal: stop.signal,
    onProgress(progress) {
      const { stage, fraction, warmUp } = progress;
      if (stage === 'training' && !listening) {
        listening = true;
        onInterrupt(() => {
          say('Scoring and saving what has been learned; press Ctrl-C again to throw it away.');
          stop.abort();
        });
      }
      if (progress.loss) loss = `loss ${progress.loss.value.toFixed(3)}`;
      const [doing, detail] = warmUp
        ? ['warming up a new head', `step ${warmUp.step} of ${warmUp.steps}`]
        : [stages[stage], stage === 'training' ? loss : ''];
      showProgress(name, fraction, doing, detail);
    },
  };
}
