<script lang="ts">
  import { callProject } from '../../connection.ts';
  import OnReadings from '../../results/on-readings.svelte';
  import type { RunProps } from '../../tasks/views.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import Loaded from '../../ui/loaded.svelte';
  import ErrorBrowser from './error-browser.svelte';
  import type { ListedError } from './model-service.ts';

  const { run }: RunProps<'concepts'> = $props();

  function errorsIn(id: string): Promise<ListedError[] | undefined> {
    return callProject(({ conceptModel }) => conceptModel.errors(id));
  }
</script>

<OnReadings {run}>
  {#snippet children(readings)}
    <Loaded promise={errorsIn(run.id)}>
      {#snippet children(errors)}
        {#if errors?.length}
          <ErrorBrowser {errors} {readings} />
        {:else}
          <EmptyState
            title="No errors"
            text="The model marked every test note exactly as you did."
          />
        {/if}
      {/snippet}
    </Loaded>
  {/snippet}
</OnReadings>
