<!-- @component The test notes behind a count. They are only shown: see `findSuspects` for why. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Answer } from '../../../review/answers.ts';
  import { probability } from '../../format.ts';
  import { FixedList } from '../fixed-list.svelte.ts';
  import NotePanes from '../note-panes.svelte';
  import type { Listed } from '../review-service.ts';
  import Opinion from './opinion.svelte';

  interface Props {
    title: string;
    labels: readonly string[];
    answers: readonly Listed<Answer>[];
    onclose: () => void;
  }

  const { title, labels, answers, onclose }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  const list = $derived(
    new FixedList(answers.length, (index) => ({
      ...answers[index],
      label: `${probability(answers[index].sure)} sure`,
    })),
  );
  const answer = $derived(answers[list.chosen]);

  function open(): void {
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[role=listbox]')?.focus();
  }
</script>

<dialog bind:this={dialog} aria-labelledby={id} {onclose} {@attach open}>
  <div class="card">
    <div class="row spread">
      <h2 {id} translate="no">{title}: {count(answers.length, 'note')}</h2>
      <button onclick={() => dialog.close()}>Close</button>
    </div>
    <NotePanes {list} label="Test notes">
      <Opinion
        {labels}
        {...answer}
        heading="The model said{answer.doubtful ? ', and flagged for review' : ''}"
      />
    </NotePanes>
    <p class="hint">
      These are test notes. Changing their labels to agree with the model would flatter later
      scores.
    </p>
  </div>
</dialog>

<style>
  dialog {
    width: 68rem;
  }

  h2 {
    flex: 1;
  }
</style>
