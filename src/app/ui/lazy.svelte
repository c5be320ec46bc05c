<!-- @component A screen, or a part of one, whose script is fetched when it is first shown. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { notFetchedError } from '../not-fetched.ts';
  import Notice from './notice.svelte';

  const { load }: { load: () => Promise<{ default: Component }> } = $props();
</script>

{#await load() then loaded}
  <loaded.default />
{:catch}
  <Notice kind="error">{notFetchedError().message}</Notice>
{/await}
