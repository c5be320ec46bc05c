<!-- @component The note's marks with their codes. J and K go through them, so it is one stop for Tab. -->
<script lang="ts">
  import { describeContext } from '../../../context/flags.ts';
  import { count } from '../../../count.ts';
  import { isSameRange } from '../../../labelling/spans.ts';
  import Swatch from '../../ui/swatch.svelte';
  import type { View } from '../protocol.ts';
  import { checker } from './checker.ts';
  import { select } from './intents.ts';

  const MAX_SHOWN = 200;

  const { view }: { view: View } = $props();
  const spans = $derived(view.note?.spans ?? []);
  const chosen = $derived(
    spans.findIndex((span) => checker.selection && isSameRange(span, checker.selection)),
  );
  const first = $derived(Math.max(chosen, 0) - (Math.max(chosen, 0) % MAX_SHOWN));
  const shown = $derived(spans.slice(first, first + MAX_SHOWN));
</script>

<h3 class="hint">
  {count(spans.length, 'mark')} in this note{#if shown.length < spans.length}, {shown.length} listed{/if}
</h3>
<ul translate="no">
  {#each shown as span, at (at)}
    {const current = $derived(first + at === chosen)}
    <li>
      <button
        class="entry"
        aria-current={current}
        tabindex={first + at === Math.max(chosen, 0) ? 0 : -1}
        onclick={() => checker.do(select(span))}
        {@attach (row) => void (current && row.scrollIntoView({ block: 'nearest' }))}
      >
        <Swatch label={span.label} labels={view.labels} />
        <span class={['clipped', { negated: span.negated }]}>{checker.selector.quote(span)}</span>
        <span class="hint clipped">
          {[...describeContext(span), span.label, span.code].filter(Boolean).join(' · ')}
        </span>
      </button>
    </li>
  {/each}
</ul>

<style>
  h3 {
    padding-top: 0.5rem;
    border-top: 1px solid var(--line);
  }

  ul {
    flex: 1 1 5rem;
    min-height: 5rem;
    margin-inline: -0.4rem;
    overflow-y: auto;
  }

  button {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: 0.45rem;
    line-height: 1.3;
  }

  span {
    grid-column: 2;
  }

  .negated {
    text-decoration: line-through;
  }
</style>
