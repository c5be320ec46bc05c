<script lang="ts">
  import Swatch from '../../ui/swatch.svelte';

  const { label, labels }: { label: string | null | undefined; labels: readonly string[] } =
    $props();
</script>

{#if typeof label === 'string'}
  <span><Swatch {label} {labels} /> {label}</span>
{:else}
  <span class="muted">{label === null ? 'not a concept' : 'unsure'}</span>
{/if}
