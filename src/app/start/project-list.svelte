<script lang="ts">
  import { onMount } from 'svelte';
  import { count } from '../../count.ts';
  import { expectedProjects, stopExpecting } from '../../store/persistence.ts';
  import type { ListedProject } from '../../store/projects.ts';
  import { callProject } from '../connection.ts';
  import { address } from '../route.svelte.ts';
  import DeleteEverything from '../ui/delete-everything.svelte';
  import Failure from '../ui/failure.svelte';
  import Notice from '../ui/notice.svelte';
  import EvictionHint from './eviction-hint.svelte';
  import ProjectRow from './project-row.svelte';

  let projects = $state.raw<readonly ListedProject[]>();
  let error = $state.raw<unknown>();
  /** Or deleted seconds before a crash, since local storage is written late. */
  let erased = $state.raw<string[]>([]);

  async function change(work?: () => Promise<void>): Promise<void> {
    try {
      if (work) error = undefined;
      await work?.();
      const expected = expectedProjects();
      projects = await callProject(({ library }) => library.list());
      const kept = projects.filter(({ stored }) => stored).map(({ id }) => id);
      // Those that another tab made or deleted meanwhile are in only one of the two readings.
      erased = expectedProjects().filter((id) => expected.includes(id) && !kept.includes(id));
    } catch (failure) {
      error = failure;
    }
  }

  function dismiss(): void {
    stopExpecting(erased);
    erased = [];
  }

  onMount(() => void change());
</script>

<!-- Another tab may have changed the list. -->
<svelte:window onfocus={() => change()} />

<section class="card" aria-labelledby="projects">
  <div class="row spread">
    <h2 id="projects">Your projects</h2>
    <a href={address({ screen: 'Import' })}>Open a project file</a>
  </div>
  <Failure {error} />
  {#if erased.length > 0}
    <Notice kind="error">
      This browser no longer has {count(erased.length, 'project')} that you opened here. Unless you deleted
      that work, the browser erased it, as it may when its disk is full. Make sure that there is room,
      then open your project file, if you exported one.
      {#snippet actions()}<button onclick={dismiss}>Dismiss</button>{/snippet}
    </Notice>
  {:else if projects?.some(({ stored }) => stored)}
    <EvictionHint />
  {/if}
  {#if projects?.length}
    <ul>
      {#each projects as info (info.id)}<ProjectRow {info} {change} />{/each}
    </ul>
  {:else if projects && erased.length === 0}
    <p class="muted">
      None yet. Your work is saved in this browser as you go, and waits for you here.
    </p>
  {/if}
</section>

<div class="row spread foot">
  <p class="hint">
    Bedside is a research tool, not a medical device. Do not use it to decide anyone’s care.
  </p>
  <DeleteEverything />
</div>

<style>
  ul {
    margin-bottom: -0.6rem;
  }

  .foot > :global(button) {
    padding: 0.3rem 0.75rem;
    border-color: transparent;
    background: none;
    font-size: 0.87rem;
  }
</style>
