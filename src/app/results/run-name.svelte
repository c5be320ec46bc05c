<script lang="ts">
  import type { RunProps } from '../tasks/views.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { runs } from './runs.svelte.ts';

  const { run }: RunProps = $props();

  function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    input.value = input.value.trim() || run.name;
    void runs.rename(run, input.value);
  }
</script>

<input
  aria-label="Name of the run"
  value={run.name}
  maxlength="60"
  {...PRIVATE_TEXT}
  onchange={rename}
/>

<style>
  input {
    max-width: 16rem;
    height: 2.1rem;
    color: var(--text);
    font-size: 1rem;
    font-weight: 600;
  }
</style>
