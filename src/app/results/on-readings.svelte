<!-- @component Frames a view of how a run did on each test note, or says why there can be none. -->
<script lang="ts" generics="Name extends TaskName">
  import type { Snippet } from 'svelte';
  import type { TaskName, Tasks } from '../../tasks/descriptions.ts';
  import { callProject } from '../connection.ts';
  import type { RunProps } from '../tasks/views.ts';
  import Loaded from '../ui/loaded.svelte';
  import NoFindings from './no-findings.svelte';
  import NotScored from './not-scored.svelte';
  import type { Listed } from './review-service.ts';

  type Readings = Listed<Tasks[Name]['reading'] & { position: number }>[];

  const { run, children: view }: RunProps<Name> & { children: Snippet<[Readings]> } = $props();

  /** A run's findings are those of its task, which a call to a worker cannot say in its type. */
  function readingsOf(id: string): Promise<Readings | undefined> {
    return callProject(({ review }) => review.readings(id)) as Promise<Readings | undefined>;
  }
</script>

{#if run.summary.report.scores}
  <Loaded promise={readingsOf(run.id)}>
    {#snippet children(readings)}
      {#if readings}{@render view(readings)}{:else}<NoFindings />{/if}
    {/snippet}
  </Loaded>
{:else}
  <NotScored />
{/if}
