<script lang="ts">
  import { savedCounts } from '../../../review/mix-ups.ts';
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import { callProject } from '../../connection.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Notice from '../../ui/notice.svelte';
  import { nounOf } from '../words.ts';
  import ErrorBrowser from './error-browser.svelte';
  import OnTestNotes from './on-test-notes.svelte';

  const { run }: RunProps<ClassTask> = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject(async (project) => project.review.errors(id)));
  const { labels, report } = $derived(run.summary);
  const noun = $derived(nounOf(run));
</script>

<OnTestNotes {run} {promise}>
  {#snippet children({ counts, answers })}<ErrorBrowser
      {noun}
      {labels}
      {counts}
      {answers}
    />{/snippet}
  {#snippet withoutNotes()}
    <Notice>A saved model holds these counts, but not the {noun}s behind them.</Notice>
    {#if report.scores}<ErrorBrowser
        {noun}
        {labels}
        counts={savedCounts(report.scores.model)}
      />{/if}
  {/snippet}
</OnTestNotes>
