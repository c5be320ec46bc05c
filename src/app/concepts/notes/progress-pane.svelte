<!-- @component What a run would learn from, and how well the notes are marked so far. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { whole } from '../../format.ts';
  import { describeError } from '../../job.svelte.ts';
  import { link } from '../../route.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import type { View } from '../protocol.ts';
  import SourcePicker from '../source-picker.svelte';
  import { source } from '../source.svelte.ts';
  import { checker } from './checker.ts';
  import TestScores from './test-scores.svelte';

  /** A rule of thumb, not a limit. */
  const ENOUGH = 10;

  const { view }: { view: View } = $props();
  const { notes, training, test, testNotes, joinable, joining } = $derived(view.progress);
  const id = $props.id();

  async function join(on: boolean): Promise<void> {
    try {
      await callProject(({ concepts }) => concepts.setJoining(on));
      await Promise.all([checker.look(), project.refresh()]);
    } catch (error) {
      checker.error = describeError(error);
    }
  }
</script>

<section class="card pane" aria-labelledby={id}>
  <SourcePicker disabled={source.job.running} />
  <div>
    <h2 {id}>{whole(training + test)} of {whole(notes)} checked</h2>
    <p class="hint">
      {whole(training)} to learn from, {whole(test)} to score on.
      {#if training < ENOUGH}About {ENOUGH} make a start.{/if}
    </p>
  </div>
  {#if joinable > 0}
    <label class="hint">
      <input type="checkbox" checked={joining} onchange={(e) => join(e.currentTarget.checked)} />
      Also learn from {count(joinable, 'unchecked note')}, as the lexicon marks them
    </label>
  {/if}
  <a class={['button', { primary: training >= ENOUGH }]} href={link('Train')}>Continue to Train</a>

  <div class="scores stack">
    {#if test > 0}
      <TestScores />
    {:else if testNotes > 0}
      <p class="hint">Every fifth note is a test note. Mark those, and the scores appear here.</p>
    {:else}
      <p class="hint">There are too few notes to hold any back, so there will be no scores.</p>
    {/if}
    {#if project.summary?.demo}
      <p class="hint">These notes are fictional, model-written and model-labelled.</p>
    {/if}
  </div>
</section>

<style>
  section {
    overflow-y: auto;
  }

  label {
    display: flex;
    gap: 0.5rem;
  }

  a {
    text-align: center;
  }

  .scores {
    gap: 0.5rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
