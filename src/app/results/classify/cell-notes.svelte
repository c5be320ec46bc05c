<!-- @component The test notes behind a count. They are only shown: see `findSuspects` for why. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Answer } from '../../../review/answers.ts';
  import { probability } from '../../format.ts';
  import Dialog from '../../ui/dialog.svelte';
  import { FixedList } from '../../ui/list/fixed-list.svelte.ts';
  import NotePanes from '../note-panes.svelte';
  import type { Listed } from '../review-service.ts';
  import Opinion from './opinion.svelte';

  interface Props {
    title: string;
    noun: string;
    labels: readonly string[];
    answers: readonly Listed<Answer>[];
    onclose: () => void;
  }

  const { title, noun, labels, answers, onclose }: Props = $props();

  const list = $derived(
    new FixedList(answers.length, (index) => ({
      ...answers[index],
      label: `${probability(answers[index].sure)} sure`,
    })),
  );
  const answer = $derived(answers[list.chosen]);
</script>

<Dialog title="{title}: {count(answers.length, noun)}" width="68rem" {onclose}>
  <NotePanes {list} label="Test {noun}s">
    <Opinion
      {labels}
      {...answer}
      heading="The model said{answer.doubtful ? ', and flagged for review' : ''}"
    />
  </NotePanes>
  <div class="row spread">
    <p class="hint">
      These are test {noun}s. Changing their labels to agree with the model would flatter later
      scores.
    </p>
    <button onclick={onclose}>Close</button>
  </div>
</Dialog>
