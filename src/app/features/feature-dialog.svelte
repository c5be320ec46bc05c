<!-- @component Adds a feature to the pack, or changes one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Feature, Pack } from '../../tasks/features/pack.ts';
  import InputField from '../form/input-field.svelte';
  import LabelledField from '../form/labelled-field.svelte';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import Dialog from '../ui/dialog.svelte';
  import Failure from '../ui/failure.svelte';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { formOf, packWith } from './feature-form.ts';

  interface Props {
    pack: Pack;
    feature?: Feature;
    onsave: (pack: Pack) => void;
    onclose: () => void;
  }

  const KINDS = [
    { value: 'classes', title: 'One of some classes' },
    { value: 'number', title: 'A number' },
  ] as const;

  const { pack, feature, onsave, onclose }: Props = $props();
  const form = $state(untrack(() => formOf(feature)));
  const id = $props.id();
  let failure = $state.raw<unknown>();

  function save(event: SubmitEvent): void {
    event.preventDefault();
    try {
      onsave(packWith(pack, $state.snapshot(form), feature));
    } catch (error) {
      failure = error;
    }
  }

  function remove(): void {
    onsave({ ...pack, features: pack.features.filter(({ name }) => name !== feature?.name) });
  }
</script>

<Dialog title={feature ? `Edit ${feature.title}` : 'Add a feature'} width="50rem" {onclose}>
  <form {id} class="stack" onsubmit={save}>
    <div class="columns">
      <InputField label="Name" required placeholder="Margins" bind:value={form.title} />
      <InputField
        label="Question (optional)"
        placeholder="Are the margins involved?"
        bind:value={form.question}
      />
    </div>
    <LabelledField label="What reports call it, with commas between">
      {#snippet children(control)}
        <textarea
          {...control}
          rows="1"
          placeholder="margin, resection edge"
          bind:value={form.synonyms}
          {...PRIVATE_TEXT}></textarea>
      {/snippet}
    </LabelledField>
    <div class="row kinds" role="radiogroup" aria-labelledby="{id}-kind">
      <strong id="{id}-kind">Its value</strong>
      {#each KINDS as { value, title } (value)}
        <label class="row">
          <input type="radio" name={id} {value} bind:group={form.kind} />
          {title}
        </label>
      {/each}
    </div>
    {#if form.kind === 'classes'}
      <div class="columns classes">
        <span class="hint">Class, mildest first</span>
        <span class="hint">Words that mean it, with commas between</span>
        <span></span>
        {#each form.classes as own, index (own)}
          <input
            aria-label="Class {index + 1}"
            required={index === 0}
            bind:value={own.name}
            {...PRIVATE_TEXT}
          />
          <textarea
            aria-label="Words for class {index + 1}"
            rows="1"
            bind:value={own.phrases}
            {...PRIVATE_TEXT}></textarea>
          <button
            type="button"
            aria-label="Remove class {index + 1}"
            disabled={form.classes.length === 1}
            onclick={() => form.classes.splice(index, 1)}
          >
            ×
          </button>
        {/each}
      </div>
      <div>
        <button
          type="button"
          class="as-link"
          onclick={() => form.classes.push({ name: '', phrases: '' })}
        >
          Add a class
        </button>
      </div>
    {:else}
      <div class="columns number">
        <InputField label="Unit" required bind:value={form.number.unit} />
        <InputField label="Least" type="number" step="any" required bind:value={form.number.min} />
        <InputField label="Most" type="number" step="any" required bind:value={form.number.max} />
      </div>
    {/if}
  </form>
  <p class="hint">What you write here is saved in the model, so put in no patient’s details.</p>
  <Failure error={failure} />
  <footer class="row">
    {#if feature && pack.features.length > 1}
      <ConfirmButton
        action="Delete this feature"
        warning="Its column and its words leave the pack."
        onconfirm={remove}
      />
    {/if}
    <button class="cancel" onclick={onclose}>Cancel</button>
    <button class="primary" form={id}>Save and read again</button>
  </footer>
</Dialog>

<style>
  /* It scrolls, so that the buttons stay in sight however many classes there are. */
  form {
    gap: 0.75rem;
    max-height: calc(100vh - 15rem);
    margin: -4px;
    padding: 4px;
    overflow-y: auto;
  }

  .columns {
    display: grid;
    grid-template-columns: minmax(0, 12rem) minmax(40%, 1fr);
    align-items: start;
    gap: 0.4rem 0.6rem;
  }

  .classes {
    grid-template-columns: minmax(0, 12rem) minmax(40%, 1fr) auto;
  }

  .number {
    grid-template-columns: repeat(3, 1fr);
  }

  textarea {
    display: block;
    padding: 0.43rem 0.7rem;
    font: inherit;
    resize: none;
    field-sizing: content;
  }

  .kinds {
    column-gap: 1.25rem;
  }

  .kinds,
  footer {
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }

  .classes button {
    padding-inline: 0.7rem;
    border-color: transparent;
  }

  .cancel {
    margin-left: auto;
  }
</style>
