<script lang="ts">
  import { link } from '../route.svelte.ts';
  import type { SummaryProps } from '../tasks/views.ts';
  import EmptyState from '../ui/empty-state.svelte';

  const { summary }: SummaryProps = $props();
</script>

<EmptyState
  title="No links to learn from yet"
  text="Training needs some linked spans outside the test set, and {summary.name} has none."
>
  <a class="button primary" href={link('Label')}>Mark and link some spans</a>
</EmptyState>
