<script lang="ts">
  import { SPLIT_COLUMN } from '../../store/test-set.ts';
  import { link } from '../route.svelte.ts';
  import { trainCommand } from './command.ts';
  import { options } from './options.svelte.ts';

  const command = $derived(
    trainCommand(options.task, 'bedside-notes.jsonl', {
      splitColumn: SPLIT_COLUMN,
      ...options.training,
      ...options.device,
    }),
  );
</script>

<div class="card">
  <details>
    <summary>The same run on the command line</summary>
    <div class="stack">
      <p class="muted">
        <a href={link('Data')}>Download the notes</a> as JSON Lines, with your labels and the test set,
        then run:
      </p>
      <textarea
        aria-label="Command"
        readonly
        rows="2"
        spellcheck="false"
        translate="no"
        value={command}
        onfocus={({ currentTarget }) => currentTarget.select()}></textarea>
    </div>
  </details>
</div>

<style>
  .stack {
    gap: 0.5rem;
    margin-top: 0.75rem;
  }

  textarea {
    background: var(--page);
    font:
      0.9rem/1.5 ui-monospace,
      monospace;
  }
</style>
