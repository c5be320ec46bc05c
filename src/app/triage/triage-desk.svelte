<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { SavedRun } from '../../store/records.ts';
  import { isBusy } from '../job.svelte.ts';
  import RunPicker from '../results/run-picker.svelte';
  import { link } from '../route.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import { keepFocus, obey } from '../ui/keys.ts';
  import ScreenTitle from '../ui/screen-title.svelte';
  import CasePane from './case-pane.svelte';
  import DecisionPane from './decision-pane.svelte';
  import DeskFooter from './desk-footer.svelte';
  import { Desk } from './desk.svelte.ts';
  import { actionOf } from './keys.ts';
  import LetterDialog from './letter-dialog.svelte';
  import QueuePane from './queue-pane.svelte';
  import type { Queue } from './service/queue-service.ts';

  const EMPTY: Record<Queue, [title: string, text: string]> = {
    waiting: ['Nothing is waiting', 'Paste a letter, or add a newer table of referrals.'],
    decided: ['No decisions yet', 'Each referral that you accept or override is kept here.'],
    test: ['There is no test set', 'This project has too few referrals to set some aside.'],
  };

  const { run, among }: { run: SavedRun; among: readonly SavedRun[] } = $props();
  const desk = new Desk(untrack(() => run));
  const fail = (error: unknown): void => void (desk.failure = error);
  let adding = $state(false);

  desk.show('waiting').catch(fail);
  onDestroy(() => desk.close());

  $effect(() => {
    if (desk.wanted !== undefined) desk.follow(desk.wanted).catch(fail);
  });

  $effect(() => {
    if (desk.hasWork && !isBusy('engine')) untrack(() => void desk.work());
  });
</script>

<svelte:document
  onkeydown={(event) =>
    obey(
      event,
      actionOf(event, desk, () => (adding = true)),
    )}
/>

<div class="desk stack">
  <ScreenTitle
    title="Triage"
    lead="It suggests a team, and never a rejection. Urgency and risk are not assessed."
  >
    {#if among.length > 1}<RunPicker {among} value={run.id} />{/if}

    <button onmousedown={keepFocus} onclick={() => (adding = true)}>New referral</button>
  </ScreenTitle>

  <Failure error={desk.failure} />
  {#if desk.reading.error}<JobStatus job={desk.reading} retry={() => desk.resume()} />{/if}

  <div class="panes">
    <QueuePane {desk} />
    {#if desk.open}
      <CasePane {desk} open={desk.open} />
      <DecisionPane {desk} open={desk.open} />
    {:else if desk.list?.length === 0}
      {const [title, text] = $derived(EMPTY[desk.queue])}
      <section class="card empty">
        <h2 class="headline">{title}</h2>
        <p class="muted">{text}</p>
        {#if desk.queue === 'waiting'}
          <div class="row">
            <button class="primary" onclick={() => (adding = true)}>Paste a letter</button>
            <a class="button" href={link('Data')}>Add referrals</a>
          </div>
        {/if}
      </section>
    {/if}
  </div>
  <DeskFooter {desk} />
</div>

{#if adding}
  <LetterDialog
    onclose={() => (adding = false)}
    onadded={(number) => desk.show('waiting', { number }).catch(fail)}
  />
{/if}

<style>
  .desk {
    gap: 0.6rem;
    margin-top: -0.6rem;

    /* It fills the window under the header, so that only its panes scroll. */
    @media (width >= 62rem) {
      height: max(calc(100vh - 5.1rem), 38rem);
    }
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 17.5rem minmax(0, 1fr) 23rem;
    gap: 0.75rem;
    min-height: 0;

    @media (width < 62rem) {
      grid-template: 16rem 36rem auto / minmax(0, 1fr);
    }
  }

  .empty {
    align-items: center;
    justify-content: center;
    text-align: center;

    @media (width >= 62rem) {
      grid-column: span 2;
    }
  }
</style>
