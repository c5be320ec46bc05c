<!-- @component The question for each type of span, and the way to a model that is not trained at all. -->
<script lang="ts">
  import { usualQuestion } from '../../tasks/qa/questions.ts';
  import { callProject } from '../connection.ts';
  import InputField from '../form/input-field.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { trainViewsOf } from '../tasks/registry.ts';
  import type { SummaryProps } from '../tasks/views.ts';
  import { options } from '../train/options.svelte.ts';
  import { training } from '../train/training.svelte.ts';
  import Failure from '../ui/failure.svelte';

  const { summary }: SummaryProps = $props();
  const id = $props.id();
  const worded = $derived(
    new Map(Object.entries((options.chosen.spanQuestion ?? {}) as Record<string, string>)),
  );
  /** Otherwise the card above says what went wrong. */
  const isAlone = $derived(!trainViewsOf('qa').isReady(summary));
  let types = $state.raw<string[]>([]);

  function keep(questions: Map<string, string>): void {
    const kept = [...questions].filter(([type, question]) => question && types.includes(type));
    options.set('spanQuestion', kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }

  $effect(() => {
    void summary;
    void callProject(({ questions }) => questions.spanTypes()).then((found) => {
      types = found;
      // A run refuses a question for a type that has since been renamed or deleted.
      if ([...worded.keys()].some((type) => !found.includes(type))) keep(worded);
    });
  });
</script>

{#if types.length > 0}
  <section class="card" aria-labelledby="{id}-questions">
    <h2 id="{id}-questions">The question that each type of span answers</h2>
    <p class="muted">A finished note with no span of a type teaches that it has no answer.</p>
    <div class="fields" translate="no">
      {#each types as type (type)}
        <InputField
          label={type}
          placeholder={usualQuestion(type)}
          value={worded.get(type) ?? ''}
          onchange={({ currentTarget }) =>
            keep(new Map([...worded, [type, currentTarget.value.trim()]]))}
        />
      {/each}
    </div>
  </section>
{/if}

<section class="card" aria-labelledby="{id}-untrained">
  <h2 id="{id}-untrained">Or ask questions with no training</h2>
  <p class="muted">
    The base model has learned to answer general questions, so you can put any to it at once. It
    knows little of clinical notes.
  </p>
  {#if isAlone && training.error}<Failure error={training.error} />{/if}
  <div class="row">
    <button disabled={isBusy()} onclick={() => training.start({ method: 'head', shots: 0 })}>
      Use the base model as it is
    </button>
    {#if isAlone}
      <p class="muted">
        That is {options.resolved.model}. <a href={link('Models')}>Choose another</a>
      </p>
    {/if}
  </div>
</section>
