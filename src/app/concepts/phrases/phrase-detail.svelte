<script lang="ts">
  import type { Voter } from '../../../phrases/review.ts';
  import { decimal } from '../../format.ts';
  import Category from './category.svelte';
  import { titleOf } from './words.ts';
  import type { Row } from './worklist.ts';

  interface Props {
    phrase: Row;
    labels: readonly string[];
    voters: readonly Voter[];
  }

  const { phrase, labels, voters }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section aria-label="Chosen phrase" translate="no" tabindex="0">
  <h2 class="headline">
    {phrase.text}
    {#if phrase.meaning}<span class="hint">short for “{phrase.meaning}”</span>{/if}
  </h2>
  <p>
    {#if phrase.matched !== undefined}
      The lexicon marks this as <Category label={phrase.matched} {labels} />. Reject it if that is
      wrong.
    {:else if phrase.nearest}
      The nearest known phrase is “{phrase.nearest.text}”, <Category
        label={phrase.nearest.label}
        {labels}
      />
      <span class="hint">(similarity {decimal(phrase.nearest.similarity)})</span>
    {:else}
      No phrase is confirmed yet to compare it with.
    {/if}
  </p>
  {#if voters.length > 1 && phrase.matched === undefined}
    <p class="row hint">
      {#each voters as { model }, i (model)}
        <span>{titleOf(model)}: <Category label={phrase.votes[i]} {labels} /></span>
      {/each}
    </p>
  {/if}
  <ul aria-label="Some of its mentions">
    {#each phrase.excerpts as { before, text, after }, i (i)}
      <li>{before}<mark>{text}</mark>{after}</li>
    {/each}
  </ul>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.3rem;
    overflow-y: auto;
  }

  li {
    padding-block: 0.3rem;
    border-top: 1px solid var(--line);
    line-height: 1.4;
  }

  mark {
    border-bottom: 2px solid var(--accent);
  }
</style>
