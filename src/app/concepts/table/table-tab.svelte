<!-- @component The concepts of all the notes, beside the mentions of the chosen one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { describeError, isBusy, Job } from '../../job.svelte.ts';
  import JobStatus from '../../ui/job-status.svelte';
  import Notice from '../../ui/notice.svelte';
  import type { ConceptPage, Grouping } from '../protocol.ts';
  import SourcePicker from '../source-picker.svelte';
  import { source } from '../source.svelte.ts';
  import { browsing } from './browsing.svelte.ts';
  import ConceptRows from './concept-rows.svelte';
  import DownloadMentions from './download-mentions.svelte';
  import MentionList from './mention-list.svelte';

  const GROUPINGS: [Grouping, string][] = [
    ['code', 'By code'],
    ['phrase', 'By phrase'],
  ];

  const job = new Job('project');
  const model = $derived(source.model);
  const working = $derived(job.running || source.job.running);
  const { query, first } = $derived(browsing);
  let page = $state.raw<ConceptPage>();
  let failure = $state.raw<unknown>();
  /** Counts the surveys that have ended, after each of which the rows are fetched again. */
  let surveys = $state(0);
  let shown = true;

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
    page = undefined;
    untrack(() => void read());
  });

  // Nothing else would show their progress, and they would hold up other work.
  $effect(() => () => {
    shown = false;
    for (const each of [job, source.job]) if (each.running) each.stop();
  });

  $effect(() => {
    if (surveys === 0) return;
    let current = true;
    callProject(({ concepts }) => concepts.concepts(query, first, model)).then(
      (found) => current && ([page, failure] = [found, undefined]),
      (error: unknown) => (failure = error),
    );
    return () => (current = false);
  });
</script>

<JobStatus {job} />
<JobStatus job={source.job} retry={read} />
{#if failure}<Notice kind="error">{describeError(failure)}</Notice>{/if}
{#if page && page.read < page.notes && !working}
  <Notice kind="warning">
    These counts cover {page.read.toLocaleString('en')} of {count(page.notes, 'note')}.
    {#snippet actions()}
      <button disabled={isBusy()} onclick={read}>Read the rest</button>
    {/snippet}
  </Notice>
{/if}

{#if page}
  <div class="panes">
    <section class="card" aria-label="Concepts">
      <div class="row">
        <input
          type="search"
          aria-label="Search the concepts"
          placeholder="Search by words or code"
          spellcheck="false"
          autocomplete="off"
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
        {#each GROUPINGS as [grouping, title] (grouping)}
          <button
            class="chip"
            aria-pressed={query.grouping === grouping}
            onclick={() => browsing.ask({ grouping })}
          >
            {title}
          </button>
        {/each}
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

  section {
    gap: 0.4rem;
    padding: 0.7rem 0.9rem 0.5rem;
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
