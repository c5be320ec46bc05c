<script lang="ts">
  import type { DateOrder } from '../../data/document.ts';
  import LabelledField from '../form/labelled-field.svelte';

  const ORDERS: Record<DateOrder, string> = {
    'day-first': '1 February (day first)',
    'month-first': 'January 2 (month first)',
  };

  let { hint, value = $bindable() }: { hint: string; value?: DateOrder } = $props();
</script>

<LabelledField label="What does 01/02 mean?" {hint}>
  {#snippet children(control)}
    <select {...control} bind:value>
      <option value={undefined} disabled>Choose an order</option>
      {#each Object.entries(ORDERS) as [order, title] (order)}<option value={order}>
          {title}
        </option>{/each}
    </select>
  {/snippet}
</LabelledField>
