<script lang="ts">
  import { count } from '../../../count.ts';
  import { whole } from '../../format.ts';
  import { PAGE_ROWS, type Page } from '../protocol.ts';

  interface Props {
    page: Page<unknown>;
    noun: string;
    onturn: (first: number) => void;
  }

  const { page, noun, onturn }: Props = $props();
  const { total, first } = $derived(page);
  const end = $derived(first + page.rows.length);
</script>

<div class="row">
  <p class="hint" role="status">
    {#if total > PAGE_ROWS}{whole(first + 1)}–{whole(end)} of{/if}
    {count(total, noun)}
  </p>
  {#if total > PAGE_ROWS}
    <button
      class="small"
      aria-label="Earlier {noun}s"
      aria-disabled={first === 0}
      onclick={() => first > 0 && onturn(first - PAGE_ROWS)}
    >
      Earlier
    </button>
    <button
      class="small"
      aria-label="Later {noun}s"
      aria-disabled={end === total}
      onclick={() => end < total && onturn(end)}
    >
      Later
    </button>
  {/if}
</div>

<style>
  p {
    flex: 1;
  }
</style>
