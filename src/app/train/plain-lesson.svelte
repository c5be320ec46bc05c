<script lang="ts">
  import { count } from '../../count.ts';
  import type { SummaryProps } from '../tasks/views.ts';
  import { options } from './options.svelte.ts';

  const { summary }: SummaryProps = $props();
  const { noun, train } = $derived(summary.training);
</script>

Learn from {count(Math.min(train, options.resolved.shots ?? train), noun)}
