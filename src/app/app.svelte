<script lang="ts">
  import { computer } from './computer/computer.svelte.ts';
  import Header from './frame/header.svelte';
  import { describeError } from './job.svelte.ts';
  import OfflineStatus from './offline/offline-status.svelte';
  import PlainHttpNotice from './offline/plain-http-notice.svelte';
  import { runs } from './results/runs.svelte.ts';
  import { link, route, STEPS } from './route.svelte.ts';
  import { SCREENS } from './screens.ts';
  import { project } from './start/project.svelte.ts';
  import { training } from './train/training.svelte.ts';
  import EmptyState from './ui/empty-state.svelte';
  import Notice from './ui/notice.svelte';

  const restored = project.follow().then(() => computer.restore());
  const screen = $derived(route.screen);
  const lacksProject = $derived(!project.current && STEPS.slice(1).some((step) => step === screen));

  function guardWork(event: BeforeUnloadEvent): void {
    if (training.running || runs.unsaved.size > 0) event.preventDefault();
  }

  /** A file dropped beside its target would otherwise replace the page. */
  function ignoreFiles(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }
</script>

<svelte:window
  onhashchange={() => project.follow()}
  onbeforeunload={guardWork}
  ondragover={ignoreFiles}
  ondrop={ignoreFiles}
/>
<svelte:head><title>{route.screen} · Bedside</title></svelte:head>

{#await restored then}
  <Header />
  <main class="stack">
    {#if training.running && route.screen !== 'Train'}
      <Notice>
        A model is <a href={link('Train')}>being trained</a>. Other work has to wait until it ends.
      </Notice>
    {/if}
    {#if lacksProject}
      <EmptyState title="No notes yet" text="Add some notes, or open a project.">
        <a class="button primary" href={link('Data')}>Add notes</a>
      </EmptyState>
    {:else}
      {#await SCREENS[screen]?.() then loaded}
        {#if loaded}<loaded.default />{/if}
      {/await}
    {/if}
    {#if screen === 'Start'}<PlainHttpNotice />{/if}
  </main>
  <footer class="hint">
    Bedside is a research tool, not a medical device. Do not use it to decide anyone’s care.
    <OfflineStatus />
  </footer>
{:catch error}
  <main>
    <Notice kind="error">
      Bedside cannot open its storage; allow this site to keep data, then reload.
      {describeError(error)}
    </Notice>
  </main>
{/await}

<style>
  main {
    flex: 1;
    width: min(100%, 80rem);
    margin-inline: auto;
    padding: 1.4rem 1.5rem 0;
  }

  footer {
    padding: 1.1rem 1.5rem;
    text-align: center;
  }
</style>
