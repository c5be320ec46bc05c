<script lang="ts">
  import type { ClassPrediction } from '../../../tasks/classify/types.ts';
  import type { Correction } from '../teaching.ts';
  import { answerOf, listLabels } from './wording.ts';

  interface Props {
    prediction: ClassPrediction;
    /** The labels that the project has for this note. They come before the model's answer. */
    known?: readonly string[];
    /** They were saved from this form. */
    saved: boolean;
    onsave: (correction: Correction) => void;
  }

  const { prediction, known, saved, onsave }: Props = $props();
  const labels = $derived(
    [...new Set([...Object.keys(prediction.scores), ...(known ?? [])])].sort(),
  );
  const fits = $derived(known && (prediction.labels !== undefined || known.length === 1));
  /** As text, so that reading the same answer again does not undo a choice under way. */
  const offered = $derived(JSON.stringify(fits ? known : answerOf(prediction)));
  let chosen = $derived(JSON.parse(offered) as string[]);

  function toggle(label: string, on: boolean): void {
    chosen = labels.filter((each) => (each === label ? on : chosen.includes(each)));
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsave(prediction.labels ? { labels: chosen } : { label: chosen[0] });
  }
</script>

<form class="row" onsubmit={submit}>
  {#if prediction.labels}
    <fieldset class="row" translate="no">
      <legend>The right labels</legend>
      {#each labels as label (label)}
        <label class="row">
          <input
            type="checkbox"
            bind:checked={() => chosen.includes(label), (on) => toggle(label, on)}
          />
          {label}
        </label>
      {/each}
    </fieldset>
  {:else}
    <label class="title" for="correction">The right label</label>
    <select
      id="correction"
      translate="no"
      bind:value={() => chosen[0], (label) => (chosen = [label])}
    >
      {#each labels as label (label)}<option value={label}>{label}</option>{/each}
    </select>
  {/if}
  <button class="small">Save for training</button>
  <p class="hint" role="status">
    {#if !known}
      Adds this note and your answer to the project.
    {:else if saved}
      Saved in the project as {listLabels(known)}. The next run will learn from it.
    {:else}
      The project already has this note, as {listLabels(known)}.
    {/if}
  </p>
</form>

<style>
  form {
    gap: 0.35rem 0.5rem;
    margin-top: auto;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }

  .title,
  fieldset,
  p {
    width: 100%;
  }

  .title {
    font-weight: 550;
  }

  fieldset {
    gap: 0.2rem 1rem;
    max-height: 9rem;
    overflow-y: auto;
  }

  label.row {
    gap: 0.35rem;
  }

  button {
    height: 2.5rem;
  }

  select {
    flex: 1;
    width: 6rem;
  }
</style>
