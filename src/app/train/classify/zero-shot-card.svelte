<script module lang="ts">
  import { SvelteMap } from 'svelte/reactivity';

  /** By project, so that a failed run, or a look at its answers, does not cost the list. */
  const typed = new SvelteMap<string | undefined, string>();
</script>

<script lang="ts">
  import LabelledField from '../../form/labelled-field.svelte';
  import { isBusy } from '../../job.svelte.ts';
  import { link } from '../../route.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import Failure from '../../ui/failure.svelte';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';
  import { labelsNamed } from '../label-words.ts';
  import { options } from '../options.svelte.ts';
  import { training } from '../training.svelte.ts';

  const id = $props.id();
  const text = $derived(typed.get(project.current?.id) ?? '');
  const labelWords = $derived(text.replaceAll('\n', ';'));

  function start(event: SubmitEvent): void {
    event.preventDefault();
    const byWords = { method: 'template', shots: 0, template: undefined, verbalizer: undefined };
    void training.start({ ...byWords, labelWords });
  }
</script>

<form class="card" aria-labelledby="{id}-title" onsubmit={start}>
  <h2 id="{id}-title">Or start with no labelled notes</h2>
  <p class="muted">
    A base model can sort notes by the labels’ names alone (zero-shot). Its answers are rough, and
    it cannot be scored until some notes have labels.
  </p>
  <LabelledField label="Labels, one on each line">
    {#snippet children(control)}
      <textarea
        {...control}
        rows="4"
        {...PRIVATE_TEXT}
        bind:value={() => text, (value) => typed.set(project.current?.id, value)}></textarea>
    {/snippet}
    {#snippet hint()}
      Give at least two. A label may have words that stand for it, as in
      <code>Cardiology = heart, cardiac</code>.
    {/snippet}
  </LabelledField>
  <Failure error={training.error} />
  <div class="row">
    <button disabled={isBusy() || labelsNamed(labelWords).length < 2}>Make the model</button>
    <p class="muted">
      Starts from {options.resolved.model}. <a href={link('Models')}>Choose another</a>
    </p>
  </div>
</form>
