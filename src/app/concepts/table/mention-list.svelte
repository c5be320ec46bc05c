<!-- @component The mentions of the chosen concept. Each leads to its place in its note. -->
<script lang="ts">
  import { callProject } from '../../connection.ts';
  import { describeError } from '../../job.svelte.ts';
  import { link } from '../../route.svelte.ts';
  import Notice from '../../ui/notice.svelte';
  import { STATUSES, titleOf } from '../mention.ts';
  import { checker } from '../notes/checker.ts';
  import { select } from '../notes/intents.ts';
  import type { MentionRow, Page } from '../protocol.ts';
  import { source } from '../source.svelte.ts';
  import { browsing } from './browsing.svelte.ts';
  import Pager from './pager.svelte';

  const { chosen, status, firstMention } = $derived(browsing);
  let page = $state.raw<Page<MentionRow>>();
  let failure = $state.raw<unknown>();

  $effect(() => {
    if (!chosen) return;
    const which = { grouping: browsing.query.grouping, key: chosen.key, status };
    let current = true;
    callProject(({ concepts }) => concepts.mentions(which, firstMention, source.model)).then(
      (found) => current && ([page, failure] = [found, undefined]),
      (error: unknown) => (failure = error),
    );
    return () => (current = false);
  });

  function open(mention: MentionRow): void {
    void checker.do({ type: 'open', position: mention.position });
    void checker.do(select(mention));
  }
</script>

<section class="card" aria-label="Mentions">
  {#if chosen}
    <div class="row spread">
      <h2 translate="no">{chosen.name}</h2>
      <select
        aria-label="Which mentions"
        value={status ?? ''}
        onchange={({ currentTarget }) =>
          browsing.choose(
            chosen,
            STATUSES.find((each) => each === currentTarget.value),
          )}
      >
        <option value="">All mentions</option>
        {#each STATUSES as each (each)}<option value={each}>{titleOf(each)}</option>{/each}
      </select>
    </div>
    {#if failure}<Notice kind="error">{describeError(failure)}</Notice>{/if}
    {#if page}
      {#key page}
        <ul translate="no">
          {#each page.rows as mention (mention)}
            {const [before, own, after] = $derived(mention.words)}
            <li>
              <a href={link('Concepts', mention.position)} onclick={() => open(mention)}>
                <span class="row spread hint">
                  <span class="id">{mention.id}</span> <strong>{titleOf(mention.status)}</strong>
                </span>
                {before}<mark class={mention.status}>{own}</mark>{after}
              </a>
            </li>
          {/each}
        </ul>
      {/key}
      <Pager {page} noun="mention" onturn={(first) => (browsing.firstMention = first)} />
    {/if}
  {:else}
    <p class="muted">Choose a concept to read its mentions.</p>
    <p class="hint">
      “Notes” counts the notes that say that the patient has it, or once had. The other columns
      count mentions.
    </p>
  {/if}
</section>

<style>
  section {
    gap: 0.4rem;
    padding: 0.7rem 0.9rem 0.5rem;
  }

  .row {
    flex-wrap: nowrap;
  }

  h2,
  .id {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  select {
    width: auto;
    height: 2.2rem;
    padding-block: 0;
  }

  ul {
    flex: 1;
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }

  a {
    display: block;
    padding: 0.35rem 0.3rem;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    background: var(--page);
  }

  strong {
    flex: none;
  }

  mark {
    background: var(--accent-wash);
    color: inherit;
    font-weight: 600;
  }

  .negated {
    text-decoration: line-through;
  }
</style>
