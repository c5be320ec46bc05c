<!-- @component A model's card, for someone who did not train it. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import DownloadButton from '../results/download-button.svelte';
  import Dialog from '../ui/dialog.svelte';
  import TextBlocks from '../ui/text-blocks.svelte';

  const { run, onclose }: { run: SavedRun; onclose: () => void } = $props();
  const { summary } = $derived(run);
  const { counts, scores, warnings } = $derived(summary.report);
  const description = $derived(descriptionOf(summary.task));
  const { facts, limits } = $derived(description.card(summary));
  const blocks = $derived([
    ...facts.map(([name, value]) => `${name}: ${value}`),
    `It learned from ${count(counts.train, 'note')}.`,
    ...(scores
      ? description.scoresText(scores, summary, 'held-out note')
      : ['No notes were held out, so it has no scores.']),
    ...warnings,
    limits.replaceAll('`', ''),
    'Its scores may not hold for another hospital, period or kind of note. A person should check any answer that bears on care.',
  ]);
</script>

<Dialog title={run.name} width="44rem" {onclose}>
  <TextBlocks label="Scores" {blocks} />
  <div class="row actions">
    <DownloadButton {run} />
    <button onclick={onclose}>Close</button>
  </div>
</Dialog>
