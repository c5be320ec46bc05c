<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isBusy } from '../job.svelte.ts';

  interface Props {
    accept?: string;
    folder?: boolean;
    multiple?: boolean;
    primary?: boolean;
    onpick: (files: File[]) => void;
    children: Snippet;
  }

  const {
    accept,
    folder = false,
    multiple = false,
    primary = false,
    onpick,
    children,
  }: Props = $props();
  let input: HTMLInputElement;

  function picked(): void {
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again, after correcting it, would fire no event.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<button type="button" class={{ primary }} disabled={isBusy()} onclick={() => input.click()}>
  {@render children()}
</button>
<input
  bind:this={input}
  type="file"
  hidden
  {accept}
  {multiple}
  webkitdirectory={folder}
  onchange={picked}
/>
