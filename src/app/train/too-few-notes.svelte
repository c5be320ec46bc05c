<script lang="ts">
  import { kindOf } from '../kinds.ts';
  import { link } from '../route.svelte.ts';
  import type { SummaryProps } from '../tasks/views.ts';
  import EmptyState from '../ui/empty-state.svelte';

  const { summary }: SummaryProps = $props();
</script>

<EmptyState
  title="Nothing to learn from yet"
  text="Training needs some marked notes outside the test set, and {summary.name} has none."
>
  <a class="button primary" href={link(kindOf(summary).steps[0])}>Mark some notes</a>
</EmptyState>
