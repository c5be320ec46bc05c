<script lang="ts">
  import { describeCorpus, describeRented, rentedBlocks } from '../../plan/sections.ts';
  import FormFields from '../form/form-fields.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import TextBlocks from '../ui/text-blocks.svelte';
  import { planner } from './planner.svelte.ts';

  const { job, sizes, form, constants, rented, measured } = $derived(planner);
  const corpus = $derived(measured?.corpus);
  /** The measured rate takes the default's place, so that the paper's can still be typed over it. */
  const fields = $derived(
    form.fields.map((field) =>
      field.name === 'tokensPerGb' && corpus ? { ...field, default: corpus.tokensPerGb } : field,
    ),
  );
  const measure = (): Promise<boolean> => planner.measure();
</script>

<section class="card" aria-label="Cost">
  <p class="muted">
    To build a large language model on your records: give one figure to train from scratch, or two
    to continue an existing model.
  </p>
  <FormFields form={sizes} empty={() => 'Worked out'} />
  <p class={{ headline: rented }} role="status">
    {#if rented}{describeRented(rented)}{:else if !constants || !sizes.valid}Correct the marked
      figure.{/if}
  </p>
  {#if rented && constants}<TextBlocks blocks={rentedBlocks(rented, constants)} label="Runs" />{/if}
</section>

<JobStatus {job} retry={measure} />
<section class="card" aria-label="Assumptions">
  <div class="row spread">
    <h2>Assumptions</h2>
    {#if project.summary && !corpus}
      <button disabled={isBusy()} onclick={measure}>Measure tokens on my notes</button>
    {/if}
  </div>
  {#if corpus && measured}<p>{describeCorpus(corpus, measured.computer.model)}</p>{/if}
  <FormFields {form} {fields} />
</section>
