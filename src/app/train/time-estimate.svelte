<script lang="ts">
  import { call } from '../connection.ts';
  import { duration } from '../format.ts';
  import { describeError } from '../job.svelte.ts';
  import { Latest } from '../latest.svelte.ts';
  import { options } from './options.svelte.ts';

  /** Each estimate reads every note, so a run of changes asks for only one. */
  const PAUSE_MILLISECONDS = 300;

  async function describe(): Promise<string> {
    const { training, device } = options;
    const { seconds, standIn } = await call((service) =>
      service.training.estimate(training, device),
    );
    if (seconds === null) return '';
    if (seconds === undefined) return 'This will be very slow: WebGPU here is only software.';
    const caveat = standIn ? ' with the default base model; this one’s size is not known yet' : '';
    return `Should take about ${duration(seconds)} on this computer${caveat}.`;
  }

  const found = new Latest(async (pause) => {
    void options.values;
    await pause(PAUSE_MILLISECONDS);
    return describe().catch(describeError);
  });
  const text = $derived(found.pending ? undefined : found.value);
</script>

<p class={{ muted: !text }} role="status" aria-label="Time estimate">
  {text ?? 'Working out how long it will take…'}
</p>
