<!-- @component The whole page of a kit that only answers notes. Its project lives in memory alone. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { call, callProject } from '../connection.ts';
  import DeviceBadge from '../frame/device-badge.svelte';
  import DeviceNotice from '../frame/device-notice.svelte';
  import { Job } from '../job.svelte.ts';
  import OfflineStatus from '../offline/offline-status.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { ignoreFiles } from '../ui/ignore-files.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { asking } from '../use/asking.svelte.ts';
  import { answersAtRisk } from '../use/at-risk.svelte.ts';
  import KitScreen from './kit-screen.svelte';
  import { kitKind } from './mode.ts';

  const job = new Job();
  let isOpen = $state(false);

  async function open(): Promise<void> {
    isOpen = await job.run(async (report) => {
      const models = await call(({ kit }) => kit.open(report));
      const own = { name: 'Kit', demo: false, stored: false };
      await project.adopt(await callProject(({ library }) => library.create(own)));
      // Each one that is added goes to the top.
      for (const { changes, ...model } of models.toReversed()) {
        await runs.add({ ...model, source: 'this kit', demo: false });
        asking.give(runs.all[0], changes);
      }
    });
  }

  function guardAnswers(event: BeforeUnloadEvent): void {
    if (answersAtRisk.unsaved || answersAtRisk.underWay) event.preventDefault();
  }

  onMount(() => void open());
</script>

<svelte:window onbeforeunload={guardAnswers} ondragover={ignoreFiles} ondrop={ignoreFiles} />

<header>
  <div class="row">
    <img src="icon.svg" alt="" width="30" height="30" />
    <strong>Bedside</strong>
    {#if kitKind === 'full'}<a href="./">Label and train</a>{/if}
    <DeviceBadge />
  </div>
</header>
<main class="stack">
  <DeviceNotice />
  {#if project.trouble}
    <Notice kind="error">Bedside stopped unexpectedly; reload the page.</Notice>
  {:else if isOpen}
    <KitScreen />
  {:else}
    <ScreenTitle
      title="Opening the models"
      lead="They are fetched once, and kept in this browser."
    />
    <JobStatus {job} retry={open} />
    {#if !job.running}<p><button class="primary" onclick={open}>Try again</button></p>{/if}
  {/if}
</main>
<footer class="hint">
  Bedside is a research tool, not a medical device.
  {#if isOpen}<OfflineStatus />{/if}
</footer>

<style>
  header {
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  header > div,
  main {
    width: min(100%, 80rem);
    margin-inline: auto;
    padding: 0.7rem 1.5rem;
  }

  strong {
    flex: 1;
    font-size: 1.1rem;
    font-weight: 650;
  }

  main {
    flex: 1;
    padding-block: 1.4rem 0;
  }

  footer {
    padding: 1.1rem 1.5rem;
    text-align: center;
  }
</style>
