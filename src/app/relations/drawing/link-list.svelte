<!-- @component A drawing in words: each span that links start from, or that stands alone, and its links. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import { CodePoints } from '../../../data/annotations/offsets.ts';
  import { groupBy } from '../../../group-by.ts';
  import { quote, tagOf } from '../../ui/marks.ts';
  import Swatch from '../../ui/swatch.svelte';
  import { withFault, type Graph } from './graph.ts';

  const MOST_LISTED = 200;

  interface Props {
    text: string;
    graph: Graph;
    labels: readonly string[];
  }

  const { text, graph, labels }: Props = $props();
  const points = $derived(new CodePoints(text));
  const bySource = $derived(groupBy(graph.links, ({ from }) => from));
  const heads = $derived.by(() => {
    const targets = new Set(graph.links.map(({ to }) => to));
    return [...graph.spans.entries()]
      .filter(([at]) => bySource.has(at) || !targets.has(at))
      .sort(([, a], [, b]) => a.start - b.start);
  });
</script>

<ul translate="no">
  {#each heads.slice(0, MOST_LISTED) as [at, head] (at)}
    <li>
      <Swatch label={head.label} {labels} />
      <strong>{withFault(tagOf(head), head.fault)}</strong>
      “{quote(points, head)}”
      {#each bySource.get(at) ?? [] as { to, label, fault }, index (index)}
        {const target = $derived(graph.spans[to])}
        <p>
          <span class="muted">{withFault(label, fault)}</span>
          “{quote(points, target)}”{target.remark ? `: ${target.remark}` : ''}
        </p>
      {/each}
    </li>
  {/each}
  {#if heads.length > MOST_LISTED}
    <li class="muted">And {count(heads.length - MOST_LISTED, 'other')}.</li>
  {/if}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.4rem;
    overflow-wrap: anywhere;
  }

  p {
    margin-left: 1rem;
    font-size: 0.93rem;
  }
</style>
