<script lang="ts">
  import { isUserError } from '../errors.ts';
  import { computer } from './computer/computer.svelte.ts';
  import DeviceNotice from './frame/device-notice.svelte';
  import Header from './frame/header.svelte';
  import ProjectNotices from './frame/project-notices.svelte';
  import UnsavedModels from './frame/unsaved-models.svelte';
  import { describeError } from './job.svelte.ts';
  import { notFetchedError } from './not-fetched.ts';
  import OfflineStatus from './offline/offline-status.svelte';
  import { pretrainJob, unsavedBases } from './pretrain/job.ts';
  import { runs } from './results/runs.svelte.ts';
  import { link, route, usesNotes } from './route.svelte.ts';
  import { SCREENS } from './screens.ts';
  import NoProject from './start/no-project.svelte';
  import { project } from './start/project.svelte.ts';
  import { sweepJob } from './sweep/job.ts';
  import { training } from './train/training.svelte.ts';
  import { ignoreFiles } from './ui/ignore-files.ts';
  import Notice from './ui/notice.svelte';
  import { answersAtRisk } from './use/at-risk.svelte.ts';

  const restored = project.follow().then(() => computer.restore());
  const screen = $derived(route.screen);
  const atRisk = $derived(
    training.running ||
      sweepJob.running ||
      pretrainJob.running ||
      runs.unsaved.size > 0 ||
      unsavedBases.size > 0 ||
      answersAtRisk.unsaved ||
      answersAtRisk.underWay ||
      (project.current?.stored === false && !project.trouble),
  );
  let failure = $state.raw<unknown>();

  function follow(): void {
    failure = undefined;
    project.follow(atRisk).catch((error) => (failure = error));
  }

  function guardWork(event: BeforeUnloadEvent): void {
    if (atRisk && !project.leaving) event.preventDefault();
  }
</script>

<svelte:window
  onhashchange={follow}
  onbeforeunload={guardWork}
  ondragover={ignoreFiles}
  ondrop={ignoreFiles}
/>
{#snippet opening()}
  {#if project.opening}<p class="opening muted" role="status">Opening the project…</p>{/if}
{/snippet}

<svelte:head><title>{route.screen} · Bedside</title></svelte:head>

{#await restored}
  <main>{@render opening()}</main>
{:then}
  <Header />
  <main class="stack">
    <ProjectNotices />
    <DeviceNotice />
    {#if failure}<Notice kind="error">{describeError(failure)}</Notice>{/if}
    <UnsavedModels />
    {#if training.running && route.screen !== 'Train'}
      <Notice>
        Training is <a href={link('Train')}>{training.paused ? 'paused' : 'under way'}</a>. You can
        label notes meanwhile; other work has to wait.
      </Notice>
    {/if}
    {#if sweepJob.running && route.rest !== 'sweep'}
      <Notice>
        A sweep is <a href={link('Train', 'sweep')}>under way</a>. You can label notes meanwhile;
        other work has to wait.
      </Notice>
    {/if}
    {#if pretrainJob.running && route.screen !== 'Adapt'}
      <Notice>
        A model is <a href={link('Adapt')}>being adapted</a>. You can label notes meanwhile; other
        work has to wait.
      </Notice>
    {/if}
    {#if project.opening}
      {@render opening()}
    {:else if !project.current && usesNotes(screen)}
      {#key screen}<NoProject />{/key}
    {:else}
      {#await SCREENS[screen]?.() then loaded}
        {#if loaded}<loaded.default />{/if}
      {:catch}
        <h1>{screen}</h1>
        <Notice kind="error">{notFetchedError().message}</Notice>
      {/await}
    {/if}
  </main>
  <footer class="hint"><OfflineStatus /></footer>
{:catch error}
  <main>
    <Notice kind="error">
      {#if !isUserError(error)}
        Bedside cannot open its storage; allow this site to keep data, then reload.
      {/if}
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

  /* Most projects open before there would be time to read it. */
  .opening {
    padding-block: 6rem;
    text-align: center;
    animation: appear 0.2s 0.4s backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
