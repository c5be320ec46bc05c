<script lang="ts">
  import { labelKey } from '../../data/labels.ts';
  import type { ClassifyOptions } from '../../tasks/classify/options.ts';
  import { wordsFor } from '../../tasks/classify/template/label-words.ts';
  import {
    DEFAULT_MANUAL_TEMPLATE,
    DEFAULT_TEMPLATE,
  } from '../../tasks/classify/template/syntax.ts';
  import LabelledField from '../form/labelled-field.svelte';
  import OptionField from '../form/option-field.svelte';
  import { project } from '../start/project.svelte.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { canTakeWords, labelsNamed, typedWords, withWords } from './label-words.ts';
  import { options } from './options.svelte.ts';
  import { templateProblem } from './template-problem.ts';

  const { template, labelWords, shots } = $derived(options.resolved as ClassifyOptions);
  const usual = $derived(shots === 0 ? DEFAULT_MANUAL_TEMPLATE : DEFAULT_TEMPLATE);
  const problem = $derived(templateProblem(options.resolved));
  /** The page knows only the commonest labels. With more, the option is typed whole. */
  const listsAll = $derived(project.summary?.labels === project.summary?.commonestLabels.length);
  const wordsField = $derived(options.fields.find(({ name }) => name === 'labelWords'));
  const labels = $derived.by(() => {
    const own = project.summary?.commonestLabels.map(({ label }) => label) ?? [];
    const keys = own.map(labelKey);
    const former = labelsNamed(labelWords).filter(
      (label) => !keys.includes(labelKey(label)) && typedWords(labelWords, label),
    );
    return [...own, ...former];
  });

  function setTemplate({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const text = currentTarget.value.trim() ? currentTarget.value : usual;
    options.set('template', text === usual ? undefined : text);
    currentTarget.value = text;
  }
</script>

<LabelledField label="Template" {problem}>
  {#snippet children(control)}
    <input
      {...control}
      class="template"
      {...PRIVATE_TEXT}
      value={template ?? usual}
      onchange={setTemplate}
    />
  {/snippet}
  {#snippet hint()}
    The note goes at <code>{'{note}'}</code>, and the model fills the gap at
    <code>{'{mask}'}</code>. Words inside <code>{'{soft:…}'}</code> are tuned as it learns. It suits a
    base model that can fill a gap, such as DistilBERT.
  {/snippet}
</LabelledField>
{#if listsAll}
  <fieldset>
    <legend>Label words</legend>
    <p class="hint">Words that could fill the gap for each label, with commas between them.</p>
    <div class="words">
      {#each labels as label (label)}
        <label>
          <span translate="no">{label}</span>
          <input
            {...PRIVATE_TEXT}
            disabled={!canTakeWords(label)}
            placeholder={wordsFor([label])[0].join(', ')}
            value={typedWords(labelWords, label)}
            onchange={({ currentTarget }) =>
              options.set('labelWords', withWords(labelWords, labels, label, currentTarget.value))}
          />
        </label>
      {/each}
    </div>
  </fieldset>
{:else if wordsField}
  <OptionField
    field={wordsField}
    value={labelWords}
    onchange={(text) => options.set('labelWords', text)}
  />
{/if}

<style>
  .template {
    font-family: ui-monospace, monospace;
  }

  .words {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
    gap: 0.5rem 1.25rem;
    margin-top: 0.4rem;
    overflow-wrap: anywhere;
  }
</style>
