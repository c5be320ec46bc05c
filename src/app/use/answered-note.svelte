<!-- @component Two cells of a grid: a note with its evidence in place, and the answer. -->
<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import type { ClassPrediction } from '../../tasks/classify/types.ts';
  import { callProject } from '../connection.ts';
  import { describeError, isBusy } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import Notice from '../ui/notice.svelte';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import Swatch from '../ui/swatch.svelte';
  import type { Correction, Entry } from './answers-service.ts';
  import { asking } from './asking.svelte.ts';
  import Answer from './classify/answer.svelte';
  import CorrectionForm from './classify/correction-form.svelte';

  /** Characters. Evidence for a longer note takes long enough to need asking for, and a Stop. */
  const QUICK = 20_000;
  /** Holding an arrow key down must not queue every note that it passes. */
  const SETTLE_MILLISECONDS = 150;

  interface Shown extends Entry {
    prediction?: ClassPrediction;
    /** Its labels in the project. */
    known?: readonly string[];
    index: number;
    run: string;
  }

  const { run, index }: { run: SavedRun; index: number } = $props();
  let shown = $state.raw<Shown>();
  let error = $state.raw<unknown>();

  const entry = $derived(shown?.run === run.id ? shown : undefined);
  const evidence = $derived(entry && asking.explanation(run, entry.index)?.evidence);
  const labels = $derived(run.summary.labels.toSorted());
  const supported = $derived(
    labels.filter((each) => evidence?.some(({ label }) => label === each)),
  );
  const isLong = $derived((entry?.document.text.length ?? 0) > QUICK);
  const needsEvidence = $derived(entry?.index === index && !evidence && !isLong && !isBusy());

  $effect(() => {
    const wanted = { index, run: run.id };
    void asking.tally;
    let current = true;
    void callProject(({ answers }) =>
      Promise.all([answers.get(wanted.run, wanted.index), answers.labelsInProject(wanted.index)]),
    ).then(([found, known]) => {
      if (current) shown = { ...found, known, ...wanted };
    });
    return () => (current = false);
  });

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

{#if entry}
  <section class="card note" aria-label="Chosen note">
    <h2 translate="no">{entry.document.id}</h2>
    {#key entry.index}
      <ScrollRegion label="Text of the note">
        <MarkedText text={entry.document.text} marks={evidence} {labels} />
      </ScrollRegion>
    {/key}
    <div class="row hint">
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
    </div>
  </section>
  <section class="card" aria-label="Answer">
    {#if entry.prediction}
      <div class="stack answer" aria-live="polite"><Answer prediction={entry.prediction} /></div>
      {#key entry.index}
        <CorrectionForm
          prediction={entry.prediction}
          known={entry.known}
          saved={entry.correction !== undefined}
          onsave={(correction) => save(entry.index, correction)}
        />
      {/key}
    {:else}
      <p class="muted">This note has no answer yet.</p>
    {/if}
    {#if error}<Notice kind="error">{describeError(error)}</Notice>{/if}
  </section>
{/if}

<style>
  .note {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    contain: size;
  }

  h2 {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .answer {
    --bar-width: 20%;
    gap: 0.6rem;
  }

  .hint {
    gap: 0 0.5rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
