<!-- @component Adds a feature to the pack, or changes one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Feature, Pack } from '../../tasks/features/pack.ts';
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

<Dialog title={feature ? `Edit ${feature.title}` : 'Add a feature'} width="44rem" {onclose}>
  <form {id} class="stack" onsubmit={save}>
    <div class="fields">
      <LabelledField label="Name">
        {#snippet children(control)}
          <input
            {...control}
            required
            placeholder="Margins"
            bind:value={form.title}
            {...PRIVATE_TEXT}
          />
        {/snippet}
      </LabelledField>
      <LabelledField label="Question (optional)">
        {#snippet children(control)}
          <input
            {...control}
            placeholder="Are the margins involved?"
            bind:value={form.question}
            {...PRIVATE_TEXT}
          />
        {/snippet}
      </LabelledField>
    </div>
    <label>
      What reports call it, with commas between
      <input placeholder="margin, resection edge" bind:value={form.synonyms} {...PRIVATE_TEXT} />
    </label>
    <div class="row" role="radiogroup" aria-label="Its value">
      <label class="row">
        <input type="radio" name={id} value="classes" bind:group={form.kind} /> One of some classes
      </label>
      <label class="row">
        <input type="radio" name={id} value="number" bind:group={form.kind} /> A number
      </label>
    </div>
    {#if form.kind === 'classes'}
      <div class="classes">
        <span class="hint">Class, mildest first</span>
        <span class="hint">Words that mean it, with commas between</span>
        {#each form.classes as own, index (own)}
          <input
            aria-label="Class {index + 1}"
            required={index === 0}
            bind:value={own.name}
            {...PRIVATE_TEXT}
          />
          <input
            aria-label="Words for class {index + 1}"
            bind:value={own.phrases}
            {...PRIVATE_TEXT}
          />
        {/each}
        <button type="button" onclick={() => form.classes.push({ name: '', phrases: '' })}>
          Add a class
        </button>
      </div>
    {:else}
      <div class="number">
        <label>Unit <input required bind:value={form.number.unit} /></label>
        <label>
          Least <input type="number" step="any" required bind:value={form.number.min} />
        </label>
        <label>Most <input type="number" step="any" required bind:value={form.number.max} /></label>
      </div>
    {/if}
    <p class="hint">What you write here is saved in the model, so put in no patient’s details.</p>
    <Failure error={failure} />
  </form>
  <div class="row">
    <button class="primary" form={id}>Save and read again</button>
    <button onclick={onclose}>Cancel</button>
    {#if feature && pack.features.length > 1}
      <ConfirmButton
        action="Delete this feature"
        warning="Its column and its words leave the pack."
        onconfirm={remove}
      />
    {/if}
  </div>
</Dialog>

<style>
  form {
    gap: 0.75rem;
  }

  label {
    font-weight: 550;
  }

  .fields {
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
  }

  .classes,
  .number {
    display: grid;
    grid-template-columns: 11rem minmax(0, 1fr);
    gap: 0.4rem 0.6rem;
  }

  .number {
    grid-template-columns: repeat(3, 1fr);
  }
</style>
