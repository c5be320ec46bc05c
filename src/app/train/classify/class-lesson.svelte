<script lang="ts">
  import { count } from '../../../count.ts';
  import type { SummaryProps } from '../../tasks/views.ts';
  import { options } from '../options.svelte.ts';

  const { summary }: SummaryProps = $props();
  const { noun, labels, train } = $derived(summary.training);
  const material = $derived.by(() => {
    const { shots } = options.resolved;
    if (shots === undefined) return count(train, noun);
    return shots === 0 ? 'their words alone' : `up to ${count(shots, noun)} of each`;
  });
</script>

Learn {count(labels, summary.task === 'triage' ? 'team' : 'label')} from {material}
