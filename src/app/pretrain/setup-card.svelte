<script lang="ts">
  import { count } from '../../count.ts';
  import { DEFAULT_MINUTES, OBJECTIVES, PRETRAIN_METHODS } from '../../tasks/pretrain/options.ts';
  import ChoiceCards from '../form/choice-cards.svelte';
  import LabelledField from '../form/labelled-field.svelte';
  import OptionField from '../form/option-field.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { form } from './form.svelte.ts';
  import { pretraining } from './pretraining.svelte.ts';
  import type { Overview } from './records.ts';

  /** These have controls of their own. */
  const APART = ['objective', 'method', 'categoryColumn', 'minutes'];

  /** @param isFirst whether no model has been made yet, so that starting is the main action */
  const { overview, isFirst }: { overview: Overview; isFirst: boolean } = $props();
  const id = $props.id();
  const { notes, testNotes, columns } = $derived(overview);
  const { values, resolved, shown: fields, invalid } = $derived(form);
  const needsColumn = $derived(resolved.objective === 'category');
  let column = $state(0);

  const usual: Record<string, string> = $derived({
    minutes: resolved.steps || resolved.epochs ? 'No limit' : String(DEFAULT_MINUTES),
    learningRate: String(PRETRAIN_METHODS[resolved.method].rate),
  });

  function start(): void {
    const categoryColumn = needsColumn ? columns[column] : undefined;
    void pretraining.start({ ...form.request, categoryColumn });
  }
</script>

{#snippet controls(shown: typeof fields)}
  {#each shown as field (field.name)}
    <OptionField
      {field}
      empty={usual[field.name]}
      value={values[field.name]}
      onchange={(value) => form.set(field.name, value)}
    />
  {/each}
{/snippet}

<section class="card" aria-labelledby="{id}-title">
  <h2 class="headline" id="{id}-title">
    {isFirst ? 'Learn' : 'Learn again'} from {count(notes, 'note')}
  </h2>
  <p class="muted">
    Starts from <strong>{form.request.model}</strong>.
    <a href={link('Models')}>Choose another</a>.
    {#if testNotes > 0}
      The test set’s {count(testNotes, 'note')} will stay unread, so that later scores are fair.
    {/if}
    The new model can memorise what it reads.
  </p>
  <ChoiceCards
    legend="What it learns"
    choices={OBJECTIVES}
    chosen={resolved.objective}
    onchange={(name) => form.set('objective', name)}
  />
  <div class="fields">
    {@render controls(fields.filter(({ name }) => name === 'minutes'))}
    {#if needsColumn && columns.length > 0}
      <LabelledField label="Column">
        {#snippet children(control)}
          <select {...control} bind:value={column}>
            {#each columns as name, index (name)}
              <option value={index}>{name ?? 'The labels'}</option>
            {/each}
          </select>
        {/snippet}
      </LabelledField>
    {/if}
  </div>
  {#if needsColumn && columns.length === 0}
    <Notice kind="warning">
      These notes have no column with a few kinds of note; choose one of the other two.
    </Notice>
  {/if}
  {#each invalid as { name, title } (name)}
    <Notice kind="error">Correct “{title}” first.</Notice>
  {/each}
  <div class="row">
    <button
      class={{ primary: isFirst }}
      disabled={isBusy() || invalid.length > 0 || (needsColumn && columns.length === 0)}
      onclick={start}
    >
      Adapt the model
    </button>
  </div>
  <details>
    <summary>Advanced</summary>
    <div class="stack">
      <ChoiceCards
        legend="Method"
        choices={PRETRAIN_METHODS}
        chosen={resolved.method}
        onchange={(name) => form.set('method', name)}
      />
      <div class="fields">
        {@render controls(fields.filter(({ name }) => !APART.includes(name)))}
      </div>
    </div>
  </details>
</section>

<style>
  details .stack {
    margin-top: 1rem;
  }
</style>
