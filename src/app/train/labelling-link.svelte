<!-- @component A link to the screen on which this kind of project gets its labels or marks. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { kindOf } from '../kinds.ts';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';

  const { button = false, children }: { button?: boolean; children: Snippet } = $props();
  const [first] = $derived(kindOf(project.summary).steps);
</script>

<a class={{ button }} href={link(first === 'Train' ? 'Label' : first)}>{@render children()}</a>
