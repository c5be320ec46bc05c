<!-- @component A note's labels beside the model's, each with the probability that the model gave it. -->
<script lang="ts">
  import { probability } from '../../format.ts';

  interface Props {
    labels: readonly string[];
    probabilities: readonly number[];
    truth: readonly string[];
    given: readonly string[];
    /** Over the model's labels. */
    heading: string;
  }

  const { labels, probabilities, truth, given, heading }: Props = $props();
</script>

{#snippet list(names: readonly string[])}
  {#each names as name (name)}
    {const p = $derived(probabilities[labels.indexOf(name)])}
    <dd>
      <strong translate="no">{name}</strong>
      <span class="hint">
        {p === undefined ? 'unknown to the model' : `${probability(p)} likely`}
      </span>
    </dd>
  {:else}
    <dd>No label</dd>
  {/each}
{/snippet}

<dl>
  <div>
    <dt class="hint">Labelled</dt>
    {@render list(truth)}
  </div>
  <div>
    <dt class="hint">{heading}</dt>
    {@render list(given)}
  </div>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 1rem;
    padding: 0.55rem 0.9rem;
    border-radius: 9px;
    background: var(--page);
  }

  dd {
    display: inline-block;
    max-width: 100%;
    margin-right: 0.75rem;
  }
</style>
