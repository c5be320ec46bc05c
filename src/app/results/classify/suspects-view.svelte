<script lang="ts">
  import { callProject } from '../../connection.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import Loaded from '../../ui/loaded.svelte';
  import NoFindings from '../no-findings.svelte';
  import { toCheck } from './sentences.ts';
  import SuspectQueue from './suspect-queue.svelte';

  const { run }: RunProps = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject((project) => project.review.suspects(id)));
</script>

<Loaded {promise}>
  {#snippet children(found)}
    {#if !found}
      <NoFindings />
    {:else if found.checked === 0}
      <EmptyState
        title="Too few labels to check"
        text="Each label is checked by a model that learned from the other notes. Label more, then train again."
      >
        <a class="button" href={link('Label')}>Label more notes</a>
      </EmptyState>
    {:else if found.suspects.length === 0}
      <EmptyState
        title={toCheck(0)}
        text="Each training note was read by a model that had not seen its label, and none is strongly disputed. A weak model finds few mistakes, and none that are made consistently."
      />
    {:else}
      <SuspectQueue {run} {found} />
    {/if}
  {/snippet}
</Loaded>
