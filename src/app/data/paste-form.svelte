<script lang="ts">
  import { pastedData } from '../../data/pasted.ts';
  import { isBusy } from '../job.svelte.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { notes } from './notes.svelte.ts';

  let text = $state('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void notes.pick(pastedData(text));
  }
</script>

<form class="card" onsubmit={submit}>
  <h2><label for="pasted">Paste your notes</label></h2>
  <p id="pasted-hint" class="muted">
    Copy rows from a spreadsheet, with their headings. Or paste plain notes, with an empty line
    between them; if they have paragraphs, put a line of three dashes between them instead.
  </p>
  <textarea
    id="pasted"
    rows="12"
    aria-describedby="pasted-hint"
    {...PRIVATE_TEXT}
    bind:value={text}
    {@attach (field) => field.focus()}></textarea>
  <div class="row">
    <button class="primary" disabled={isBusy() || !/\S/.test(text)}>Use this text</button>
    <button type="button" onclick={() => (notes.step = undefined)}>Cancel</button>
  </div>
</form>
