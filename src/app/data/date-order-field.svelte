<script lang="ts">
  import type { DateOrder } from '../../data/document.ts';

  const ORDERS: Record<DateOrder, string> = {
    'day-first': '1 February (day first)',
    'month-first': 'January 2 (month first)',
  };

  let { hint, value = $bindable() }: { hint: string; value?: DateOrder } = $props();
</script>

<div>
  <label for="order">What does 01/02 mean?</label>
  <select id="order" aria-describedby="order-hint" bind:value>
    <option value={undefined} disabled>Choose an order</option>
    {#each Object.entries(ORDERS) as [order, title] (order)}<option value={order}>
        {title}
      </option>{/each}
  </select>
  <p id="order-hint" class="hint">{hint}</p>
</div>
