<!-- @component Two cells of a grid: a note with its evidence in place, and the answer. -->
<script lang="ts">
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import { callProject } from '../../connection.ts';
  import { isBusy } from '../../job.svelte.ts';
  import { isUseOnly } from '../../kit/mode.ts';
  import { project } from '../../start/project.svelte.ts';
  import type { AnswerProps } from '../../tasks/views.ts';
  import Failure from '../../ui/failure.svelte';
  import MarkedText from '../../ui/marked-text.svelte';
  import Swatch from '../../ui/swatch.svelte';
  import { asking } from '../asking.svelte.ts';
  import NoteCard from '../note-card.svelte';
  import type { Correction } from '../teaching.ts';
  import Answer from './answer.svelte';
  import CorrectionForm from './correction-form.svelte';

  /** Characters. Evidence for a longer note takes long enough to need asking for, and a Stop. */
  const QUICK = 20_000;
  /** Holding an arrow key down must not queue every note that it passes. */
  const SETTLE_MILLISECONDS = 150;

  const {
    run,
    index: given,
    document,
    prediction,
    known,
    isCorrected,
  }: AnswerProps<ClassTask> = $props();
  let error = $state.raw<unknown>();

  /** It changes only with its value, so a refreshed answer leaves the work under way alone. */
  const index = $derived(given);
  const evidence = $derived(asking.explanation(run, index)?.evidence);
  const labels = $derived(run.summary.labels.toSorted());
  const supported = $derived(
    labels.filter((each) => evidence?.some(({ label }) => label === each)),
  );
  const isLong = $derived(document.text.length > QUICK);
  const needsEvidence = $derived(!evidence && !isLong && !isBusy());

  $effect(() => {
    const [wantedRun, wanted] = [run, index];
    error = undefined;
    if (!needsEvidence || asking.answering.error) return;
    const explain = (): unknown =>
      asking.explain(wantedRun, wanted).catch((cause: unknown) => (error = cause));
    const timer = setTimeout(explain, SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  async function save(at: number, correction: Correction): Promise<void> {
    error = undefined;
    try {
      await callProject(({ answers }) => answers.correct(at, correction));
      await Promise.all([asking.refresh(run), project.refresh()]);
    } catch (cause) {
      error = cause;
    }
  }
</script>

<NoteCard {document} {index}>
  <MarkedText text={document.text} marks={evidence} {labels} />
  {#snippet legend()}
    {#if supported.length > 0}
      The darker the shading, the more the words count towards
      {#each supported as label (label)}
        <span translate="no"><Swatch {label} {labels} /> {label}</span>
      {/each}
    {:else if evidence}
      No words stand out as the reason for this answer.
    {:else if isLong}
      <button
        aria-disabled={isBusy()}
        onclick={() =>
          isBusy() || asking.answering.run((report) => asking.explain(run, index, report))}
      >
        Show the words behind the answer
      </button>
    {:else if !error && !asking.answering.error}
      Finding the words behind the answer…
    {/if}
  {/snippet}
</NoteCard>
<section class="card" aria-label="Answer">
  {#if prediction}
    <div class="stack answer" aria-live="polite"><Answer {prediction} /></div>
    {#if !isUseOnly}{#key index}
        <CorrectionForm
          {prediction}
          {known}
          saved={isCorrected}
          onsave={(correction) => save(index, correction)}
        />
      {/key}{/if}
  {:else}
    <p class="muted">This note has no answer yet.</p>
  {/if}
  <Failure {error} />
</section>

<style>
  .answer {
    --bar-width: 20%;
    gap: 0.6rem;
  }
</style>
