<script lang="ts">
  import { link, route, STEPS } from '../route.svelte.ts';
  import DeviceBadge from './device-badge.svelte';
</script>

<header>
  <div class="row">
    <a class="brand row" href={link('Start')}>
      <img src="icon.svg" alt="" width="26" height="26" />Bedside
    </a>
    <nav aria-label="Steps">
      {#each STEPS as screen, index (screen)}
        <a href={link(screen)} aria-current={screen === route.screen ? 'page' : undefined}>
          <span aria-hidden="true">{index + 1}</span>{screen}
        </a>
      {/each}
    </nav>
    <DeviceBadge />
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

  div {
    gap: 0 2rem;
    max-width: 80rem;
    margin-inline: auto;
    padding-inline: 1.5rem;
  }

  .brand {
    padding-block: 0.5rem;
    font-size: 1.15rem;
    font-weight: 650;
  }

  nav {
    display: flex;
    flex: 1;
  }

  a {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    padding: 1rem clamp(0.3rem, 1.2vw, 1rem) 0.85rem;
    border-bottom: 3px solid transparent;
    outline-offset: -4px;
    color: var(--muted);
    font-weight: 550;
    text-decoration: none;
  }

  a span {
    width: 1.4rem;
    border-radius: 50%;
    background: var(--line);
    color: var(--text);
    font-size: 0.8rem;
    line-height: 1.4rem;
    text-align: center;
  }

  a:hover,
  a[aria-current] {
    color: var(--text);
  }

  a[aria-current] {
    border-color: var(--accent);
  }

  a[aria-current] span {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
