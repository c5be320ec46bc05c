<!-- @component What a kit will hold, for whoever has to allow it to leave. -->
<script lang="ts">
  import { ownBasesWarning } from '../../kit/own-bases.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import Notice from '../ui/notice.svelte';

  interface Props {
    chosen: SavedRun[];
    /** The base model to train on, in a kit of the whole app. */
    training?: string;
    lexicons: boolean;
  }

  const { chosen, training, lexicons }: Props = $props();
  const bases = $derived([
    ...new Set([
      ...chosen.flatMap(({ summary }) => summary.bases).map(({ name }) => name),
      ...(training ? [training] : []),
    ]),
  ]);
  const warning = $derived(ownBasesWarning(bases));
</script>

<section class="card" aria-label="What the kit holds">
  <h2>What it holds</h2>
  <ul class="bullets">
    <li>{training ? 'The whole app, with its demos on fictional notes.' : 'The Use screen.'}</li>
    {#each chosen as { id, name, summary } (id)}
      <li>
        <strong translate="no">{name}</strong>, and its model card.
        <span class="muted">
          {descriptionOf(summary.task).card(summary).contents.replaceAll('`', '')}
        </span>
      </li>
    {/each}
    {#each bases as name (name)}<li>The base model {name}.</li>{/each}
    {#if lexicons}
      <li>
        The project’s lexicons and cues.
        <span class="muted">
          A lexicon may have a licence, and may hold phrases that you confirmed from your notes.
        </span>
      </li>
    {/if}
    <li>Checksums, a launcher, and settings for nginx and IIS.</li>
  </ul>
  <p>
    It holds none of your notes. Weights can still reflect their training data, so share it as your
    local rules allow.
  </p>
  {#if warning}<Notice kind="warning">{warning}</Notice>{/if}
</section>

<style>
  ul {
    display: grid;
    gap: 0.4rem;
    overflow-wrap: anywhere;
  }
</style>
