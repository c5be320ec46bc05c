<!-- @component Shows what the project worker answers, or why it could not. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { describeError } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';

  const { promise, children }: { promise: Promise<T>; children: Snippet<[T]> } = $props();
</script>

{#await promise}
  <p class="muted" role="status">Working…</p>
{:then value}
  {@render children(value)}
{:catch error}
  <Notice kind="error">{describeError(error)}</Notice>
{/await}

<style>
  /* Most answers come too soon for this to be worth a flicker. */
  p {
    animation: appear 0.4s step-end;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
