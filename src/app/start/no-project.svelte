<!-- @component Stands in for a step that needs a project. -->
<script lang="ts">
  import { callProject } from '../connection.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import { link, redirect, route } from '../route.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Failure from '../ui/failure.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { project } from './project.svelte.ts';

  const job = new Job('project');

  async function startEmpty(): Promise<void> {
    const empty = { name: 'Untitled project', demo: false, stored: true };
    await project.adopt(await callProject(({ library }) => library.create(empty)));
    redirect('Results');
  }
</script>

<ScreenTitle title={route.screen} lead="This step works on a project’s notes." />
<EmptyState
  title="No project is open"
  text="Add some notes to start one, or go back to one of yours."
>
  <a class="button primary" href={link('Data')}>Add notes</a>
  <a class="button" href={link('Start')}>Choose a project</a>
  {#if route.screen === 'Results' || route.screen === 'Use'}
    <button disabled={isBusy()} onclick={() => job.run(startEmpty)}>I have a saved model</button>
  {/if}
</EmptyState>
<Failure error={job.error} />
