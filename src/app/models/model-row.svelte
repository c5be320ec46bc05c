<script lang="ts">
  import { count } from '../../count.ts';
  import type { Rates } from '../../plan/report.ts';
  import { pagesAMinute } from '../computer/pages.ts';
  import { fileSize } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import JobLine from '../ui/job-line.svelte';
  import type { Entry } from './entries.ts';
  import { models } from './models.svelte.ts';

  const { entry, rates }: { entry: Entry; rates: Promise<Rates | undefined> } = $props();
  const { name, title, goodFor, licence, verified, bytes, copies, source } = $derived(entry);
  const chosen = $derived(Boolean(project.current) && options.resolved.model === name);
  const working = $derived(models.subject === name && (models.job.running || models.job.error));
  let heading: HTMLElement;

  const status = $derived.by(() => {
    if (copies.length > 0) return copies[0].kept ? 'Stored' : 'Kept only until the tab closes';
    if (source) return undefined;
    return models.offers.reach === 'site' ? 'Not on this site' : 'Not stored';
  });

  const warning = $derived.by(() => {
    // A run takes the same weights under any name.
    const remaining = models.stored.filter((each) => each.name !== name).map(({ hash }) => hash);
    const lost = copies.map(({ hash }) => hash).filter((hash) => !remaining.includes(hash));
    const users = models.runs.flatMap(({ project, runs }) => {
      const needing = runs.filter(({ summary }) =>
        summary.bases.some(({ hash }) => lost.includes(hash)),
      );
      return needing.length ? [`${count(needing.length, 'run')} in “${project}”`] : [];
    });
    const needed = users.length
      ? `${new Intl.ListFormat('en').format(users)} will need it again before labelling a note.`
      : 'No saved run needs it.';
    const again = source ? 'It can be fetched again.' : 'To get it back you will need its folder.';
    return `This removes ${name} from this browser. ${needed} ${again}`;
  });

  /** The button that was pressed is about to go, and would take the keyboard's place with it. */
  function act(action: () => unknown): void {
    heading.focus();
    action();
  }
</script>

<tr class={{ chosen }}>
  <th scope="row" tabindex="-1" bind:this={heading}>
    {title ?? name}
    {#if chosen}<span class="badge">This project’s base model</span>{/if}
    {#if title}<span class="hint">{name}</span>{/if}
    {#if verified === false}<span class="badge untested">Not yet tested</span>{/if}
    {#if goodFor}<p class="muted">{goodFor}</p>{/if}
  </th>
  <td>{bytes ? fileSize(bytes) : 'Unknown'}</td>
  <td>{licence ?? 'Unknown'}</td>
  <td>
    {#await rates}
      <span class="muted">Measuring…</span>
    {:then found}
      {found ? `${pagesAMinute(found.training)} pages a minute` : 'Unknown'}
    {/await}
  </td>
  <td>
    <div class="row">
      {#if status}<span class="hint">{status}</span>{/if}
      {#if project.current && !chosen && (copies.length > 0 || source)}
        <button onclick={() => act(() => options.set('model', name))}>Choose</button>
      {/if}
      {#if copies.length > 0}
        <ConfirmButton
          action="Delete"
          question="Delete this base model?"
          {warning}
          onconfirm={() => act(() => models.remove(entry))}
        />
      {:else if source}
        <button
          class={{ primary: chosen }}
          disabled={isBusy()}
          onclick={() => act(() => models.download(name, 'row'))}
        >
          Download
        </button>
      {/if}
    </div>
  </td>
</tr>
{#if working}
  <tr class="work"><td colspan="5"><JobLine job={models.job} /></td></tr>
{/if}

<style>
  th {
    overflow-wrap: anywhere;
  }

  th,
  td {
    padding-block: 0.55rem;
    vertical-align: middle;
  }

  td:not(:last-child) {
    white-space: nowrap;
  }

  p {
    font-weight: 400;
  }

  th .hint,
  .badge {
    margin-left: 0.4rem;
  }

  .badge {
    padding: 0.1rem 0.6rem;
    border-radius: 1rem;
    background: var(--accent-wash);
    font-size: 0.8rem;
    white-space: nowrap;
  }

  .untested {
    background: none;
    box-shadow: inset 0 0 0 1px currentColor;
    font-weight: 400;
  }

  .row {
    flex-wrap: nowrap;
    justify-content: end;
  }

  .work {
    border-top: 0;
  }
</style>
