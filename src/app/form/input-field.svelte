<!-- @component A labelled field for typing. Other props go to its input. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import LabelledField from './labelled-field.svelte';

  type Props = HTMLInputAttributes & { label: string; hint?: string | Snippet };

  let { label, hint, value = $bindable(), ...rest }: Props = $props();
</script>

<LabelledField {label} {hint}>
  {#snippet children(control)}<input
      {...control}
      {...PRIVATE_TEXT}
      {...rest}
      bind:value
    />{/snippet}
</LabelledField>
