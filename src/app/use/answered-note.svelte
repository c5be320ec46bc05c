<!-- @component Fetches a note of the list with its answer, for its task to show. -->
<script lang="ts">
  import { callProject } from '../connection.ts';
  import { useViewsOf } from '../tasks/registry.ts';
  import type { AnswerProps, RunProps } from '../tasks/views.ts';
  import { asking } from './asking.svelte.ts';

  const { run, index }: RunProps & { index: number } = $props();
  const { Answer } = $derived(useViewsOf(run.summary.task));
  const model = $derived(asking.modelOf(run).id);
  let shown = $state.raw<{ model: string; props: Omit<AnswerProps, 'run'> }>();

  $effect(() => {
    const wanted = { index, model };
    void asking.tally;
    let current = true;
    void callProject(({ answers }) =>
      Promise.all([answers.get(wanted.model, wanted.index), answers.labelsInProject(wanted.index)]),
    ).then(([{ document, prediction, correction }, known]) => {
      const props = { index: wanted.index, document, prediction, known, isCorrected: !!correction };
      if (current) shown = { model: wanted.model, props };
    });
    return () => (current = false);
  });
</script>

{#if shown?.model === model}
  <Answer {run} {...shown.props} />
{/if}
