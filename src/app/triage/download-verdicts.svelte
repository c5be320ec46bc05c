<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { keepFocus } from '../ui/keys.ts';
  import { saveFile } from '../ui/save-file.ts';

  const FORMATS = [
    ['xlsx', 'Excel'],
    ['csv', 'CSV'],
  ] as const;

  const { decided, onfail }: { decided: number; onfail: (error: unknown) => void } = $props();

  function download(format: 'xlsx' | 'csv'): void {
    callProject(({ queue }) => queue.download(format)).then(
      (blob) => saveFile(blob, `bedside-decisions.${format}`),
      onfail,
    );
  }
</script>

{#if decided > 0}
  <div class="row" role="group" aria-label="Download">
    <span class="muted">Download {count(decided, 'decision')}</span>
    {#each FORMATS as [format, title] (format)}
      <button onmousedown={keepFocus} onclick={() => download(format)}>{title}</button>
    {/each}
  </div>
{/if}
