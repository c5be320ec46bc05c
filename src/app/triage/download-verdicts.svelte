<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { keepFocus } from '../ui/keys.ts';
  import { saveFile } from '../ui/save-file.ts';
  import type { Desk } from './desk.svelte.ts';

  const FORMATS = [
    ['xlsx', 'Excel'],
    ['csv', 'CSV'],
  ] as const;

  const { desk }: { desk: Desk } = $props();
  const decided = $derived(desk.tally?.decided ?? 0);

  function download(format: 'xlsx' | 'csv'): void {
    callProject(({ queue }) => queue.download(format)).then(
      (blob) => saveFile(blob, `bedside-decisions.${format}`),
      (error: unknown) => (desk.failure = error),
    );
  }
</script>

{#if decided > 0}
  <div class="row hint" role="group" aria-label="Download">
    <span>Download {count(decided, 'decision')}</span>
    {#each FORMATS as [format, title] (format)}
      <button class="small" onmousedown={keepFocus} onclick={() => download(format)}>
        {title}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    gap: 0.2rem 0.4rem;
    padding: 0.4rem 0.7rem;
    border-top: 1px solid var(--line);
  }

  span {
    flex: 1 1 6rem;
    line-height: 1.2;
  }
</style>
