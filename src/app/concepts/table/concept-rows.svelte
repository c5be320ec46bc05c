<script lang="ts">
  import { whole } from '../../format.ts';
  import { STATUSES, titleOf } from '../mention.ts';
  import type { ConceptPage, Order } from '../protocol.ts';
  import { browsing } from './browsing.svelte.ts';
  import Pager from './pager.svelte';

  const COLUMNS: [Order, string][] = [
    ['name', 'Concept'],
    ['notes', 'Notes'],
    ...STATUSES.map((status): [Order, string] => [status, titleOf(status)]),
  ];

  const { page }: { page: ConceptPage } = $props();
  const { order, reversed } = $derived(browsing.query);
  /** Names begin from A, and counts from the largest. */
  const way = $derived((order === 'name') === reversed ? 'descending' : 'ascending');
  let frame: HTMLElement;

  $effect(() => {
    void [browsing.query, browsing.first];
    frame.scrollTo(0, 0);
  });
</script>

<div class="frame" bind:this={frame}>
  <table>
    <thead>
      <tr>
        <td></td>
        <th colspan="3" scope="colgroup">Affirmed</th>
        <th colspan="4" scope="colgroup">Not affirmed</th>
      </tr>
      <tr>
        {#each COLUMNS as [each, title] (each)}
          <th scope="col" aria-sort={each === order ? way : undefined}>
            <button
              onclick={() => browsing.ask({ order: each, reversed: each === order && !reversed })}
            >
              {title}<span aria-hidden="true">
                {each !== order ? '' : way === 'ascending' ? '\u00a0↑' : '\u00a0↓'}
              </span>
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody translate="no">
      {#each page.rows as row (row.key)}
        {const chosen = $derived(row.key === browsing.chosen?.key)}
        <tr class={{ chosen }}>
          <th scope="row">
            <button aria-pressed={chosen} onclick={() => browsing.choose(row)}>{row.name}</button>
            <span class="hint">{[row.label, row.code].filter(Boolean).join(' · ')}</span>
          </th>
          {#each [row.notes, ...STATUSES.map((status) => row.mentions[status])] as n, at (at)}
            <td class={{ muted: n === 0 }}>{whole(n)}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if page.total === 0}<p class="muted">No concept was found.</p>{/if}
</div>
<Pager {page} noun="concept" onturn={(first) => (browsing.first = first)} />

<style>
  .frame {
    flex: 1;
    min-height: 0;
    overflow: auto;
    scroll-padding-top: 4rem;
  }

  thead {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--card);
  }

  th,
  td,
  th:last-child,
  td:last-child {
    padding: 0.15rem 0.45rem 0.25rem;
    text-align: right;
    white-space: nowrap;
  }

  th[colspan] {
    padding-block: 0;
    text-align: center;
  }

  tr > :first-child {
    width: 100%;
    max-width: 0;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
  }

  th[colspan],
  tr > :is(:nth-child(2), :nth-child(5)) {
    border-left: 1px solid var(--line);
  }

  button,
  button:hover:not(:disabled, [aria-disabled='true']) {
    min-height: 24px;
    padding: 0;
    border: 0;
    outline-offset: 0;
    background: none;
  }

  tbody tr {
    position: relative;
  }

  tbody tr:hover {
    background: var(--page);
  }

  /* The whole row is the button. */
  tbody button::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  tbody .hint {
    display: block;
    overflow: hidden;
    line-height: 1.2;
    text-overflow: ellipsis;
  }

  tbody button {
    text-align: left;
    white-space: normal;
  }

  /* Titles of several words wrap, which leaves the room to the names. */
  thead button {
    min-width: 2.7rem;
    line-height: 1.15;
    text-align: inherit;
    white-space: normal;
  }

  thead th {
    vertical-align: bottom;
  }

  tbody tr.chosen {
    background: var(--accent-wash);
    box-shadow: inset 3px 0 var(--accent);
  }

  p {
    padding: 2rem;
    text-align: center;
  }
</style>
