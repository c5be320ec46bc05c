<script lang="ts">
  import ComputerScreen from './computer/computer-screen.svelte';
  import { computer } from './computer/computer.svelte.ts';
  import DataScreen from './data/data-screen.svelte';
  import { notes } from './data/notes.svelte.ts';
  import Header from './frame/header.svelte';
  import { describeError } from './job.svelte.ts';
  import ResultsScreen from './results/results-screen.svelte';
  import { runs } from './results/runs.svelte.ts';
  import { link, route } from './route.svelte.ts';
  import { options } from './train/options.svelte.ts';
  import TrainScreen from './train/train-screen.svelte';
  import { training } from './train/training.ts';
  import Notice from './ui/notice.svelte';
  import UseScreen from './use/use-screen.svelte';

  const SCREENS = {
    Data: DataScreen,
    Train: TrainScreen,
    Results: ResultsScreen,
    Use: UseScreen,
    Computer: ComputerScreen,
  };
  const Screen = $derived(SCREENS[route.screen]);

  const restored = Promise.all([
    notes.restore(),
    options.restore(),
    runs.restore(),
    computer.restore(),
  ]);

  function guardWork(event: BeforeUnloadEvent): void {
    if (training.running || runs.unsaved.size > 0) event.preventDefault();
  }

  /** A file dropped beside its target would otherwise replace the page. */
  function ignoreFiles(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }
</script>

<svelte:window onbeforeunload={guardWork} ondragover={ignoreFiles} ondrop={ignoreFiles} />
<svelte:head><title>{route.screen} · Bedside</title></svelte:head>

{#await restored then}
  <Header />
  <main class="stack">
    {#if training.running && route.screen !== 'Train'}
      <Notice>
        A model is <a href={link('Train')}>being trained</a>. Other work has to wait until it ends.
      </Notice>
    {/if}
    <Screen />
  </main>
  <footer class="hint">
    Bedside is a research tool, not a medical device. Do not use it to decide anyone’s care.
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
