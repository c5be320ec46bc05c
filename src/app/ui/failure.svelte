<!-- @component What went wrong, if anything did. -->
<script lang="ts">
  import { describeError } from '../job.svelte.ts';
  import Notice from './notice.svelte';

  const { error }: { error: unknown } = $props();
</script>

{#if error}<Notice kind="error">{describeError(error)}</Notice>{/if}
