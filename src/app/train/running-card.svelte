<script lang="ts">
  import { decimal } from '../format.ts';
  import { project } from '../start/project.svelte.ts';
  import JobProgress from '../ui/job-progress.svelte';
  import LossCurve from '../ui/loss-curve.svelte';
  import StepCurve from '../ui/step-curve.svelte';
  import LabellingLink from './labelling-link.svelte';
  import { training } from './training.svelte.ts';

  const HEIGHT = 280;
  const { losses, scores, steps } = $derived(training);
</script>

<section class="card" aria-label="Training" tabindex="-1" {@attach (card) => card.focus()}>
  <JobProgress job={training}>
    {#if !training.stopping}
      <button class={{ primary: training.paused }} onclick={() => training.pause(!training.paused)}>
        {training.paused ? 'Carry on' : 'Pause'}
      </button>
    {/if}
  </JobProgress>
  <div class={{ split: scores.length > 0 }}>
    <div><LossCurve {losses} {steps} height={HEIGHT} /></div>
    {#if scores.length > 0}
      <div>
        <StepCurve
          line={scores}
          {steps}
          top={1}
          height={HEIGHT}
          label="Score on notes set aside: {decimal(scores[scores.length - 1].value)}"
        />
        <p class="hint">The score on notes set aside should rise. The model at its peak is kept.</p>
      </div>
    {/if}
  </div>
</section>
<p class="muted">
  You can <LabellingLink>label more notes</LabellingLink> meanwhile. Stop keeps and scores what has been
  learned.
  {#if project.current?.stored}If this tab closes, you can resume the run here.{/if}
</p>
