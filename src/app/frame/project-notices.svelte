<!-- @component What has happened to the open project from outside, and the question before leaving it. -->
<script lang="ts">
  import { project } from '../start/project.svelte.ts';
  import Dialog from '../ui/dialog.svelte';
  import Notice from '../ui/notice.svelte';

  const TROUBLES = {
    changed: 'Another tab has changed this project, so nothing more can be saved from this one.',
    lost: 'Bedside stopped unexpectedly, and this project is lost because it was not being kept.',
  };

  const stay = (): void => (project.leavingFor = undefined);
</script>

{#if project.trouble}
  <Notice kind="error">
    {TROUBLES[project.trouble]}
    {#snippet actions()}
      {#if project.trouble === 'changed'}
        <button onclick={() => location.reload()}>Continue here, with those changes</button>
      {:else}
        <button onclick={() => project.leave()}>Back to Start</button>
      {/if}
    {/snippet}
  </Notice>
{/if}

{#if project.leavingFor}
  <Dialog title="Leave “{project.current?.name}”?" onclose={stay}>
    <p>
      {#if project.current?.stored}
        Some work is still running or has not been saved, and leaving ends it. A new tab can hold
        the other project.
      {:else}
        It is not kept on this computer, so leaving loses all of it that you have not exported.
      {/if}
    </p>
    <div class="row actions">
      <button onclick={stay}>Stay</button>
      <button class="danger" onclick={() => project.leave(project.leavingFor)}>Leave</button>
    </div>
  </Dialog>
{/if}
