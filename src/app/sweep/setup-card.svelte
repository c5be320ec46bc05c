<script lang="ts">
  import { count } from '../../count.ts';
  import { budgetOptions, type AxisName } from '../../sweep/axes.ts';
  import { methodsOf } from '../../train/methods.ts';
  import OptionField from '../form/option-field.svelte';
  import TickList from '../form/tick-list.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { models } from '../models/models.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import BudgetFields from './budget-fields.svelte';
  import { DEFAULT_BUDGET, SweepForm } from './form.svelte.ts';
  import { sweeping } from './sweeping.svelte.ts';

  const earlier = sweeping.record;
  const form = new SweepForm(earlier?.sweep.task === options.task ? earlier.axes : undefined);
  let typedBudget = $state.raw<Record<string, unknown>>(earlier?.budget ?? DEFAULT_BUDGET);
  const budget = $derived(budgetOptions.safeParse(typedBudget).data);

  // Without the list there is still the project's own base model.
  models.refresh().catch(() => {});

  const methods = Object.entries(methodsOf(options.schema)).map(([name, { title }]) => ({
    name,
    title,
  }));
  const first = form.axes.model ?? [];
  const bases = $derived.by(() => {
    const atHand = models.entries.filter(({ copies, source }) => copies.length > 0 || source);
    return [...new Set([...first, ...atHand.map(({ name }) => name)])].map((name) => ({
      name,
      title: models.entries.find((entry) => entry.name === name)?.title ?? name,
    }));
  });
  const shared = $derived(options.fields.filter(({ name }) => name in form.shared));
</script>

<section class="card" aria-label="New sweep">
  <TickList
    title="Methods"
    choices={methods}
    ticked={form.axes.method ?? []}
    onchange={(ticked) => form.set('method', ticked)}
  />
  {#if form.needsBase}
    <TickList
      title="Base models"
      choices={bases}
      ticked={form.axes.model ?? []}
      onchange={(ticked) => form.set('model', ticked)}
    />
  {/if}
  <div class="fields">
    {#each form.fields as field (field.name)}
      <OptionField
        {field}
        value={form.axes[field.name as AxisName]}
        onchange={(values) => form.set(field.name, values)}
      />
    {/each}
    <BudgetFields bind:budget={typedBudget} />
  </div>
  {#if shared.length > 0}
    <p class="hint">
      Trials also take these from <a href={link('Train')}>Advanced</a>:
      {shared.map(({ title }) => title).join(', ')}.
    </p>
  {/if}
  <div class="row">
    <button
      class="primary"
      disabled={isBusy() || typeof form.size === 'string' || !budget}
      onclick={() => sweeping.start(form.grid, budget ?? {})}
    >
      Start the sweep
    </button>
    {#if earlier}<button onclick={() => (sweeping.planning = false)}>Cancel</button>{/if}
    <p role="status" aria-label="Size of the sweep">
      {#if typeof form.size === 'string'}
        {form.size}
      {:else}
        {count(form.size, 'trial')}.
        <span class="muted">
          Methods take turns, so a sweep that is cut short still compares them.
          {#if earlier}It replaces the earlier sweep, but no run that you kept.{/if}
        </span>
      {/if}
    </p>
  </div>
</section>
