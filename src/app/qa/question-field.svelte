<!-- @component A question to put to every note of the Use screen, in place of the model's own. -->
<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import type { RunProps } from '../tasks/views.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { asking } from '../use/asking.svelte.ts';

  const { run }: RunProps<'qa'> = $props();
  const id = $props.id();
  const { labels } = $derived(run.summary);
  let typed = $derived((asking.modelOf(run).changes?.question as string[] | undefined)?.[0] ?? '');

  function settle(): void {
    const question = typed.trim();
    asking.change(run, question ? { question: [question] } : {});
  }

  function ask(event: SubmitEvent): void {
    event.preventDefault();
    if (isBusy()) return;
    settle();
    if (asking.tally?.all) void asking.answerAll(run);
  }
</script>

<form class="card" onsubmit={ask}>
  <label for={id}>Question</label>
  <input
    {id}
    placeholder={labels.length > 0
      ? `Leave this empty to ask for: ${labels.join(', ')}`
      : 'Such as: What is the diagnosis?'}
    {...PRIVATE_TEXT}
    bind:value={typed}
    onchange={settle}
  />
  {#if asking.tally?.all}<button aria-disabled={isBusy()}>Ask</button>{/if}
</form>

<style>
  form {
    flex-flow: row wrap;
    align-items: center;
    padding: 0.7rem;
  }

  label {
    font-weight: 550;
  }

  input {
    flex: 1 1 22rem;
  }
</style>
