<script lang="ts">
  import { link } from '../route.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import { runs } from './runs.svelte.ts';
</script>

{#if runs.current && runs.unsaved.has(runs.current.id)}
  <EmptyState
    title="This run has not been saved"
    text="This view needs it to be stored in the project."
  />
{:else}
  <EmptyState
    title="This model came without its notes"
    text="A saved model holds its scores and nothing about single notes. To see this view, train a model on this project’s notes."
  >
    <a class="button" href={link('Train')}>Train a model</a>
  </EmptyState>
{/if}
