<!-- @component Fetches a note of the list with its answer, for its task to show. -->
<script lang="ts">
  import { callProject } from '../connection.ts';
  import { Latest } from '../latest.svelte.ts';
  import { useViewsOf } from '../tasks/registry.ts';
  import type { RunProps } from '../tasks/views.ts';
  import Failure from '../ui/failure.svelte';
  import { asking } from './asking.svelte.ts';

  const { run, index }: RunProps & { index: number } = $props();
  const { Answer } = $derived(useViewsOf(run.summary.task));
  const model = $derived(asking.modelOf(run).id);
  const found = new Latest(async () => {
    const wanted = { index, model };
    void asking.tally;
    const [{ document, prediction, correction }, known] = await callProject(({ answers }) =>
      Promise.all([answers.get(wanted.model, wanted.index), answers.labelsInProject(wanted.index)]),
    );
    const props = { index: wanted.index, document, prediction, known, isCorrected: !!correction };
    return { model: wanted.model, props };
  });
  const shown = $derived(found.value);
</script>

<Failure error={found.error} />
{#if shown?.model === model}
  <Answer {run} {...shown.props} />
{/if}
