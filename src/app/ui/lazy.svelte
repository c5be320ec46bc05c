<!-- @component A screen, or a part of one, whose script is fetched when it is first shown. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Notice from './notice.svelte';

  const { load }: { load: () => Promise<{ default: Component }> } = $props();
</script>

{#await load() then loaded}
  <loaded.default />
{:catch}
  <Notice kind="error">This screen could not be fetched; check the connection, then reload.</Notice>
{/await}
