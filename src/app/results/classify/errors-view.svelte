<script lang="ts">
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import { savedCounts } from '../../../review/mix-ups.ts';
  import { callProject } from '../../connection.ts';
  import Notice from '../../ui/notice.svelte';
  import OnTestNotes from './on-test-notes.svelte';
  import type { RunProps } from '../../tasks/views.ts';
  import ErrorBrowser from './error-browser.svelte';

  const { run }: RunProps<ClassTask> = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject(async (project) => project.review.errors(id)));
  const { labels, report } = $derived(run.summary);
</script>

<OnTestNotes {run} {promise}>
  {#snippet children({ counts, answers })}<ErrorBrowser {labels} {counts} {answers} />{/snippet}
  {#snippet withoutNotes()}
    <Notice>A saved model holds these counts, but not the notes behind them.</Notice>
    {#if report.scores}<ErrorBrowser {labels} counts={savedCounts(report.scores.model)} />{/if}
  {/snippet}
</OnTestNotes>
