<script lang="ts">
  import { isRunOf } from '../../store/findings.ts';
  import { CLASS_TASKS } from '../../tasks/classify/types.ts';
  import RunPicker from '../results/run-picker.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import { link } from '../route.svelte.ts';
  import LabellingLink from '../train/labelling-link.svelte';
  import EmptyState from '../ui/empty-state.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import AskingPane from './asking-pane.svelte';

  const run = $derived(runs.current);
  const isClass = $derived(run && isRunOf(run, ...CLASS_TASKS));
</script>

<ScreenTitle
  title="Use the model"
  lead="Notes given here are forgotten when the tab closes or reloads{isClass
    ? ', unless you save them for training'
    : ''}."
>
  {#if run}<RunPicker />{/if}
</ScreenTitle>

{#if !run}
  <EmptyState title="No model yet" text="Train one first, or open a saved one under Results.">
    <a class="button primary" href={link('Train')}>Train a model</a>
  </EmptyState>
{:else}
  <AskingPane {run} />
  {#if run.demo}
    <Notice>
      This model learned from a few fictional, model-labelled notes. Try a note of your own, see its <a
        href={link('Results')}
      >
        results
      </a>, or <LabellingLink>label more notes</LabellingLink> and
      <a href={link('Train')}>train</a> another.
    </Notice>
  {/if}
{/if}
