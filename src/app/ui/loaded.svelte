<!-- @component Shows what the project worker answers, or why it could not. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import Failure from './failure.svelte';

  const { promise, children }: { promise: Promise<T>; children: Snippet<[T]> } = $props();
</script>

{#await promise}
  <p class="muted late" role="status">Working…</p>
{:then value}
  {@render children(value)}
{:catch error}
  <Failure {error} />
{/await}
