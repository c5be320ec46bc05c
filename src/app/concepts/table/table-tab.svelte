<!-- @component The concepts of all the notes, beside the mentions of the chosen one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { whole } from '../../format.ts';
  import { isBusy, Job } from '../../job.svelte.ts';
  import { Latest } from '../../latest.svelte.ts';
  import Chips from '../../ui/chips.svelte';
  import Failure from '../../ui/failure.svelte';
  import JobStatus from '../../ui/job-status.svelte';
  import Notice from '../../ui/notice.svelte';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';
  import SourcePicker from '../source-picker.svelte';
  import { source } from '../source.svelte.ts';
  import { browsing } from './browsing.svelte.ts';
  import ConceptRows from './concept-rows.svelte';
  import DownloadMentions from './download-mentions.svelte';
  import MentionList from './mention-list.svelte';

  const GROUPINGS = [
    { value: 'code', title: 'By code' },
    { value: 'phrase', title: 'By phrase' },
  ] as const;

  const job = new Job('project');
  const model = $derived(source.model);
  const working = $derived(job.running || source.job.running);
  const { query, first } = $derived(browsing);

  /** Counts the surveys that have ended, after each of which the rows are fetched again. */
  let surveys = $state(0);
  let shown = true;
  const found = new Latest(() => {
    const asked = [query, first, model] as const;
    return surveys > 0 ? callProject(({ concepts }) => concepts.concepts(...asked)) : undefined;
  });
  const page = $derived(found.value);

  async function survey(): Promise<boolean> {
    const done = await job.run((report) =>
      callProject(({ concepts }) => concepts.survey(model, report)),
    );
    surveys++;
    return done;
  }

  /** What is known is shown first, since a model may take long over the rest. */
  async function read(): Promise<void> {
    if (!(await survey()) || !model) return;
    // It may still be reading the note that was on the Notes tab.
    await source.idle;
    if (shown) await source.read('unchecked');
    if (shown) await survey();
  }

  $effect(() => {
    void model;
    found.value = undefined;
    untrack(() => void read());
  });

  // Nothing else would show their progress, and they would hold up other work.
  $effect(() => () => {
    shown = false;
    for (const each of [job, source.job]) if (each.running) each.stop();
  });
</script>

<JobStatus {job} />
<JobStatus job={source.job} retry={read} />
<Failure error={found.error} />
{#if page && page.read < page.notes && !working}
  <Notice kind="warning">
    These counts cover {whole(page.read)} of {count(page.notes, 'note')}.
    {#snippet actions()}
      <button disabled={isBusy()} onclick={read}>Read the rest</button>
    {/snippet}
  </Notice>
{/if}

{#if page}
  <div class="panes">
    <section class="card pane" aria-label="Concepts">
      <div class="row">
        <input
          type="search"
          aria-label="Search the concepts"
          placeholder="Search by words or code"
          {...PRIVATE_TEXT}
          value={query.search}
          oninput={({ currentTarget }) => browsing.ask({ search: currentTarget.value })}
        />
        <select
          aria-label="Type"
          value={query.label}
          onchange={({ currentTarget }) => browsing.ask({ label: currentTarget.value })}
        >
          <option value="">All types</option>
          {#each new Set([...page.labels, query.label].filter(Boolean)) as label (label)}
            <option value={label}>{label}</option>
          {/each}
        </select>
        <Chips
          label="Grouping"
          choices={GROUPINGS}
          chosen={query.grouping}
          onpick={(grouping) => browsing.ask({ grouping })}
        />
      </div>
      <ConceptRows {page} />
    </section>
    {#key surveys}<MentionList />{/key}
  </div>
{/if}
<DownloadMentions><SourcePicker disabled={working} /></DownloadMentions>

<style>
  .panes {
    display: grid;
    grid-template: max(24rem, 100vh - 17rem) / minmax(0, 7fr) minmax(0, 4fr);
    gap: 1rem;

    @media (width < 62rem) {
      grid-template: 32rem 26rem / minmax(0, 1fr);
    }
  }

  input {
    flex: 1 1 10rem;
  }

  input,
  select {
    width: auto;
    max-width: 100%;
    height: 2.2rem;
    padding-block: 0;
  }
</style>
