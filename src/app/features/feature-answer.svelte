<!-- @component A report beside its result for each feature. -->
<script lang="ts">
  import { NO_VALUE } from '../../tasks/features/blind.ts';
  import { FEATURES_FILE } from '../../tasks/features/description.ts';
  import type { Pack } from '../../tasks/features/pack.ts';
  import { readJsonFile } from '../../tasks/manifest.ts';
  import { percent } from '../format.ts';
  import type { AnswerProps } from '../tasks/views.ts';
  import Loaded from '../ui/loaded.svelte';
  import MarkedText from '../ui/marked-text.svelte';
  import AnswerCard from '../use/answer-card.svelte';
  import NoteCard from '../use/note-card.svelte';
  import { unpack } from '../worker/packing.ts';

  const { run, index, document, prediction }: AnswerProps<'features'> = $props();
  const archive = $derived(run.archive);
  /** It is sound if there is an answer to show, since the engine has loaded it. */
  const saved = $derived(
    unpack(archive, 'This run').then(
      (files) => readJsonFile(files, FEATURES_FILE) as { pack: Pack },
    ),
  );
</script>

<NoteCard {document} {index}><MarkedText text={document.text} /></NoteCard>
<AnswerCard {prediction}>
  {#snippet children({ features: results })}
    <Loaded promise={saved}>
      {#snippet children({ pack })}
        <table translate="no">
          <thead><tr><th>Feature</th><th>Result</th></tr></thead>
          <tbody>
            {#each pack.features.filter(({ name }) => name in results) as feature (feature.name)}
              {const { value, answerScore, classScore } = $derived(results[feature.name])}
              <tr>
                <th scope="row">{feature.title}</th>
                <td class={{ muted: value === NO_VALUE }}>
                  {value}
                  {#if value !== NO_VALUE}
                    <p class="hint">answer {percent(answerScore)}, class {percent(classScore)}</p>
                  {/if}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/snippet}
    </Loaded>
  {/snippet}
</AnswerCard>

<style>
  table {
    overflow-wrap: anywhere;
  }
</style>
