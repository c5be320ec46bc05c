<!-- @component Asks where a file's notes should go, when the project has notes already. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import { isBusy } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { notes } from './notes.svelte.ts';

  const { name }: { name: string } = $props();
  const { text, label } = $derived({ ...notes.picked?.table?.proposed, ...notes.picked?.chosen });
</script>

<section class="card">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>Where should the notes in {name} go?</h2>
  {#if text}
    <p>
      The text comes from the column “{text}”, {label
        ? `and the labels from “${label}”`
        : 'with no labels'}.
    </p>
  {/if}
  <p class="muted">
    The {count(project.summary?.documents ?? 0, 'note')} here, your labels and your trained models stay
    as they are. Notes that are added cannot be taken out again.
  </p>
  <div class="row">
    <button class="primary" disabled={isBusy()} onclick={() => notes.add()}>
      Add to this project
    </button>
    {#if project.current?.stored}
      <button disabled={isBusy()} onclick={() => notes.startAnother()}>Start a new project</button>
    {/if}
    {#if notes.picked?.table}
      <button disabled={isBusy()} onclick={() => (notes.step = 'columns')}>
        Check the columns
      </button>
    {/if}
    <button disabled={isBusy()} onclick={() => notes.forget()}>Cancel</button>
  </div>
</section>
