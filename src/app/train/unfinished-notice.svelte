<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { percent } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { training } from './training.svelte.ts';

  let found = $state.raw(callProject(({ unfinished }) => unfinished.find()));

  function discard(): void {
    found = callProject(({ unfinished }) => unfinished.discard()).then(() => undefined);
  }
</script>

{#await found then run}
  {#if run}
    <Notice>
      <strong>A run was cut short</strong> with {percent(run.share)} of its learning done. It can go on
      from there, with the {count(run.notes, 'note')} and the settings that it had then. Pressing Train
      discards it.
      {#snippet actions()}
        <button class="primary" disabled={isBusy()} onclick={() => training.resume()}>
          Resume the run
        </button>
        <button onclick={discard}>Discard it</button>
      {/snippet}
    </Notice>
  {/if}
{/await}
