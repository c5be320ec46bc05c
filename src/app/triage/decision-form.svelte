<script lang="ts">
  import { keepFocus } from '../ui/keys.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import type { Desk } from './desk.svelte.ts';
  import type { OpenCase } from './service/queue-service.ts';
  import { ELSEWHERE, kindOf } from './service/verdict-row.ts';

  const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const MADE = { accepted: 'Accepted', overridden: 'Overridden', unaided: 'Recorded' };

  const { desk, open }: { desk: Desk; open: OpenCase } = $props();
  const { chosen } = $derived(desk);
  const suggested = $derived(desk.explanation?.prediction.label);
  const differs = $derived(chosen !== undefined && chosen !== suggested);
  const verb = $derived(suggested === undefined ? 'Record' : differs ? 'Override:' : 'Accept');

  /** It would accept the next referral unread. */
  function ignoreSecondClick(event: MouseEvent): void {
    if (event.detail > 1) event.preventDefault();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void desk.decide();
  }
</script>

<form onsubmit={submit}>
  {#if desk.queue === 'test'}
    <p>
      <strong translate="no">{open.referral.team}</strong> accepted this referral{#if suggested}, so
        the suggestion is {suggested === open.referral.team ? 'right' : 'wrong'}{/if}.
    </p>
  {:else}
    {#if open.verdict && desk.queue === 'decided'}
      <p class="hint">
        {MADE[kindOf(open.verdict)]} on {WHEN.format(open.verdict.time)}.
        <button type="button" class="as-link" onclick={() => desk.restore(open.number)}>
          Back to the queue
        </button>
      </p>
    {/if}
    {#if differs}
      <input
        id="override-reason"
        aria-label="Reason"
        placeholder="Reason, if you wish (R)"
        {...PRIVATE_TEXT}
        bind:value={desk.reason}
        onkeydown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
      />
    {/if}
    <button
      class="primary"
      aria-disabled={chosen === undefined}
      onmousedown={keepFocus}
      onclick={ignoreSecondClick}
    >
      <span>
        {#if chosen === undefined}Choose a team by its number{:else}{verb}
          <span translate="no">{chosen || ELSEWHERE}</span>{/if}
      </span>
      {#if chosen !== undefined}<kbd aria-hidden="true">Enter</kbd>{/if}
    </button>
  {/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4rem;
    padding: 0.6rem 0.7rem;
    border-top: 1px solid var(--line);
  }

  input {
    height: 2.1rem;
  }

  .primary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding-inline: 0.7rem 0.5rem;
    text-align: left;
  }
</style>
