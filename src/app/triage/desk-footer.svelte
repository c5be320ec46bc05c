<!-- @component The last decision, with a way back, and the keys. -->
<script lang="ts">
  import KeyGuide from '../ui/key-guide.svelte';
  import type { Desk } from './desk.svelte.ts';
  import { ELSEWHERE } from './service/verdict-row.ts';

  const KEYS = [
    ['J K', 'next, previous'],
    ['E', 'passages'],
    ['S', 'similar cases'],
    ['N', 'new'],
  ] as const;

  const { desk }: { desk: Desk } = $props();
</script>

<div class="row spread hint">
  <div class="row">
    <p role="status">
      {#if desk.last}
        Recorded <strong translate="no">{desk.last.verdict.team ?? ELSEWHERE}</strong> for
        <span translate="no">{desk.last.name}</span>.
      {:else if desk.run.demo}
        These patients are fictional, and their teams are model-labelled.
      {/if}
    </p>
    {#if desk.last}<button class="small" onclick={() => desk.undo()}>Undo <kbd>U</kbd></button>{/if}
  </div>
  <KeyGuide keys={KEYS} />
</div>

<style>
  .spread {
    min-height: 1.7rem;
    margin-top: -0.2rem;
  }

  strong {
    color: var(--text);
  }
</style>
