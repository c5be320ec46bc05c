<script lang="ts">
  import { link, route } from '../route.svelte.ts';
  import CompareView from './compare-view.svelte';
  import Overview from './overview.svelte';
  import { resultsViewsOf } from '../tasks/registry.ts';
  import type { RunProps, View } from '../tasks/views.ts';

  const { run }: RunProps = $props();
  const views: View[] = $derived([
    { path: 'overview', title: 'Overview', component: Overview },
    ...resultsViewsOf(run.summary.task).views,
    { path: 'compare', title: 'Compare runs', component: CompareView },
  ]);
  const shown = $derived(views.find(({ path }) => path === route.rest.split('/')[0]) ?? views[0]);
</script>

<nav aria-label="Views of the results">
  {#each views as { path, title } (path)}
    <a href={link('Results', path)} aria-current={path === shown.path || undefined}>{title}</a>
  {/each}
</nav>

<shown.component {run} />

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.25rem;
    margin-top: -0.35rem;
    border-bottom: 1px solid var(--line);
  }

  a {
    margin-bottom: -1px;
    padding: 0.45rem 0.8rem;
    border-bottom: 2px solid transparent;
    outline-offset: -2px;
    color: var(--muted);
    font-weight: 550;
    text-decoration: none;
  }

  a:hover,
  a[aria-current] {
    color: var(--text);
  }

  a[aria-current] {
    border-color: var(--accent);
  }
</style>
