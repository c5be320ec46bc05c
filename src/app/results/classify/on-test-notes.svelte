<!-- @component Frames a view of a run's test notes, or says why there can be none. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import Loaded from '../../ui/loaded.svelte';
  import Notice from '../../ui/notice.svelte';
  import NoFindings from '../no-findings.svelte';
  import NotScored from '../not-scored.svelte';
  import type { OnTest } from '../review-service.ts';
  import { nounOf } from '../words.ts';

  interface Props extends RunProps {
    promise: Promise<OnTest<T>>;
    children: Snippet<[T]>;
    /** What a saved model can show without its notes. */
    withoutNotes?: Snippet;
  }

  const { run, promise, children: view, withoutNotes }: Props = $props();
</script>

{#if run.summary.report.scores}
  <Loaded {promise}>
    {#snippet children(result)}
      {#if result === 'no-findings'}
        {#if withoutNotes}{@render withoutNotes()}{:else}<NoFindings />{/if}
      {:else if result === 'unlabelled'}
        <EmptyState
          title="This run’s test {nounOf(run)}s have lost their labels"
          text="Label them again to see how the model did on them."
        >
          <a class="button" href={link('Label')}>Label notes</a>
        </EmptyState>
      {:else}
        {#if result.relabelled}
          <Notice>
            Test labels have changed since this run. This view goes by today’s labels, and the
            scores in the overview by the earlier ones.
          </Notice>
        {/if}
        {@render view(result.value)}
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <NotScored />
{/if}
