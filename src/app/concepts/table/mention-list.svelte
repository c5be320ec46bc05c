<!-- @component The mentions of the chosen concept. Each leads to its place in its note. -->
<script lang="ts">
  import { callProject } from '../../connection.ts';
  import { Latest } from '../../latest.svelte.ts';
  import { link } from '../../route.svelte.ts';
  import Failure from '../../ui/failure.svelte';
  import { STATUSES, titleOf } from '../mention.ts';
  import { checker } from '../notes/checker.ts';
  import { select } from '../notes/intents.ts';
  import type { MentionRow } from '../protocol.ts';
  import { source } from '../source.svelte.ts';
  import { browsing } from './browsing.svelte.ts';
  import Pager from './pager.svelte';

  const { chosen, status, firstMention } = $derived(browsing);
  const found = new Latest(() => {
    if (!chosen) return undefined;
    const which = { grouping: browsing.query.grouping, key: chosen.key, status };
    const asked = [which, firstMention, source.model] as const;
    return callProject(({ concepts }) => concepts.mentions(...asked));
  });
  const page = $derived(found.value);

  function open(mention: MentionRow): void {
    void checker.do({ type: 'open', position: mention.position });
    void checker.do(select(mention));
  }
</script>

<section class="card pane" aria-label="Mentions">
  {#if chosen}
    <div class="row spread">
      <h2 class="clipped" translate="no">{chosen.name}</h2>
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
    <Failure error={found.error} />
    {#if page}
      {#key page}
        <ul translate="no">
          {#each page.rows as mention (mention)}
            {const [before, own, after] = $derived(mention.words)}
            <li>
              <a href={link('Concepts', mention.position)} onclick={() => open(mention)}>
                <span class="row spread hint">
                  <span class="clipped">{mention.id}</span>
                  <strong>{titleOf(mention.status)}</strong>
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
  .row {
    flex-wrap: nowrap;
  }

  select {
    height: 2.2rem;
    padding-block: 0;
  }

  ul {
    flex: 1;
    overflow-y: auto;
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

  .negated {
    text-decoration: line-through;
  }
</style>
