<script lang="ts">
  import type { RunProps } from '../../tasks/views.ts';
  import Notice from '../../ui/notice.svelte';
  import { linker } from '../editor/linker.svelte.ts';
  import { EXAMPLE } from './typed-pair.ts';

  const { run }: RunProps<'relations'> = $props();

  $effect(() => linker.fetchUsage());
</script>

{#if run.summary.report.scores?.kind === 'pairs'}
  <Notice>
    This model says how two marked mentions are related. Give it a table of pairs, or type a
    sentence such as “{EXAMPLE}”
  </Notice>
{/if}
