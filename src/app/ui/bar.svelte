<script lang="ts">
  const { share }: { share: number } = $props();
</script>

<svg height="8" aria-hidden="true">
  <rect class="track" width="100%" height="8" rx="4" />
  <rect width="{share * 100}%" height="8" rx="4" />
</svg>

<style>
  svg {
    width: 100%;
    fill: var(--accent);
  }

  .track {
    fill: var(--line);
  }
</style>
