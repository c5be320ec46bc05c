<script lang="ts">
  import { kindOf } from '../kinds.ts';
  import { link, route, type Screen } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import DeviceBadge from './device-badge.svelte';

  const OTHERS: Screen[] = ['Start', 'Explore', 'Models', 'Plan', 'Computer'];
  const steps: Screen[] = $derived(['Data', ...kindOf(project.summary).steps, 'Share']);
  const current = (screen: Screen): 'page' | undefined =>
    screen === route.screen ? 'page' : undefined;
</script>

<header class={{ fleeting: project.current?.stored === false }}>
  <div class="row bar">
    <a class="brand" href={link('Start')}>
      <img src="icon.svg" alt="" width="30" height="30" />
      <strong>
        Bedside
        {#if project.current?.stored === false}<span class="unkept">Not kept</span>{/if}
      </strong>
      {#if project.current}<span class="hint name clipped" translate="no">
          {project.current.name}
        </span>{/if}
    </a>
    <nav class="steps" aria-label="Steps">
      {#each steps as screen, index (screen)}
        <a href={link(screen)} aria-current={current(screen)}>
          <span aria-hidden="true">{index + 1}</span>{screen}
        </a>
      {/each}
    </nav>
    <div class="aside">
      <nav class="others" aria-label="Bedside">
        {#each OTHERS as screen (screen)}
          <a href={link(screen)} aria-current={current(screen)}>{screen}</a>
        {/each}
      </nav>
      <DeviceBadge />
    </div>
  </div>
</header>

<style>
  header {
    position: sticky;
    top: 0;
    z-index: 1;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  .fleeting {
    box-shadow: inset 0 3px var(--warning);
  }

  .bar {
    gap: 0 1rem;
    max-width: 80rem;
    margin-inline: auto;
    padding-inline: 1.5rem;
  }

  a {
    color: var(--muted);
    font-weight: 550;
    text-decoration: none;
  }

  a:hover,
  a[aria-current],
  .brand {
    color: var(--text);
  }

  .brand {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: 0.6rem;
    width: 11rem;
    padding-block: 0.3rem;
    line-height: 1.3;
  }

  .brand:has(.name) img {
    grid-row: span 2;
  }

  strong {
    font-size: 1.1rem;
    font-weight: 650;
  }

  .unkept {
    padding: 0.1rem 0.5rem;
    border-radius: 1rem;
    background: var(--warning-wash);
    color: var(--warning);
    font-size: 0.8rem;
    vertical-align: 0.1em;
  }

  nav {
    display: flex;
  }

  .steps {
    flex: 1;

    @media (width < 34rem) {
      flex: 1 1 100%;
      flex-wrap: wrap;
    }
  }

  .steps a {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    padding: 1rem clamp(0.3rem, 0.5vw, 0.45rem) 0.85rem;
    border-bottom: 3px solid transparent;
    outline-offset: -4px;
  }

  .steps span {
    width: 1.4rem;
    border-radius: 50%;
    background: var(--line);
    color: var(--text);
    font-size: 0.8rem;
    line-height: 1.4rem;
    text-align: center;
  }

  .steps [aria-current] {
    border-color: var(--accent);
  }

  .steps [aria-current] span {
    background: var(--accent);
    color: var(--on-accent);
  }

  .aside {
    display: grid;
    justify-items: end;
    margin-left: auto;
    padding-block: 0.15rem;
  }

  .others {
    gap: 1.1rem;
    line-height: 1.65rem;
  }

  .others [aria-current] {
    text-decoration: underline 2px var(--accent);
    text-underline-offset: 0.25em;
  }
</style>
