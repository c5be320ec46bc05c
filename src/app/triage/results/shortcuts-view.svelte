<script lang="ts">
  import { callProject } from '../../connection.ts';
  import NoFindings from '../../results/no-findings.svelte';
  import { readProjectSetting } from '../../start/settings.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Loaded from '../../ui/loaded.svelte';
  import ShortcutList from './shortcut-list.svelte';

  const { run }: RunProps = $props();
  const id = $derived(run.id);
  const promise = $derived(
    Promise.all([callProject(({ similar }) => similar.shortcuts(id)), readProjectSetting('mask')]),
  );
</script>

<Loaded {promise}>
  {#snippet children([shortcuts, masked])}
    {#if shortcuts}<ShortcutList {shortcuts} masked={masked ?? []} />{:else}<NoFindings />{/if}
  {/snippet}
</Loaded>
