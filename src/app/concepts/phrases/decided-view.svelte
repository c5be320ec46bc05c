<script lang="ts">
  import { count } from '../../../count.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';
  import Category from './category.svelte';
  import type { Reviewer } from './reviewer.svelte.ts';

  const SHOWN = 100;

  const { reviewer }: { reviewer: Reviewer } = $props();
  let sought = $state('');
  const found = $derived(
    reviewer.decisions
      .filter(({ text }) => text.toLowerCase().includes(sought.trim().toLowerCase()))
      .sort((a, b) => a.text.localeCompare(b.text)),
  );
</script>

{#if reviewer.decisions.length === 0}
  <EmptyState title="No phrases are decided yet" text="Confirm or reject some under Review." />
{:else}
  <section class="card" aria-label="Decided phrases">
    <input
      type="search"
      aria-label="Find a phrase"
      placeholder="Find a phrase"
      {...PRIVATE_TEXT}
      bind:value={sought}
    />
    <p class="hint" role="status">
      {count(found.length, 'phrase')}{found.length > SHOWN
        ? `, of which the first ${SHOWN} are shown`
        : ''}. They stay in this project, and are in no saved model.
    </p>
    <table translate="no">
      <thead>
        <tr><th>Phrase</th><th>Decision</th><th><span class="unseen">Change</span></th></tr>
      </thead>
      <tbody>
        {#each found.slice(0, SHOWN) as { text, label } (text)}
          <tr>
            <th scope="row">{text}</th>
            <td><Category {label} labels={reviewer.labels} /></td>
            <td>
              <button
                class="chip"
                aria-label="Take back {text}"
                onclick={() => reviewer.takeBack([text])}
              >
                Take back
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/if}

<style>
  td:last-child {
    text-align: right;
  }
</style>
