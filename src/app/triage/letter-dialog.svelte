<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import InputField from '../form/input-field.svelte';
  import { Job } from '../job.svelte.ts';
  import { Latest } from '../latest.svelte.ts';
  import Dialog from '../ui/dialog.svelte';
  import Failure from '../ui/failure.svelte';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { today } from './words.ts';

  const { onclose, onadded }: { onclose: () => void; onadded: (number: number) => void } = $props();
  const job = new Job('project');
  const letter = $state({ text: '', patient: '', referred: today() });
  const counted = new Latest(() => {
    const { patient } = letter;
    return callProject(({ referrals }) => referrals.countNotes(patient));
  });
  const known = $derived(counted.value ?? 0);
  const ready = $derived(!job.running && (/\S/.test(letter.text) || known > 0));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!ready) return;
    void job.run(async () => {
      onadded(await callProject(({ referrals }) => referrals.addLetter({ ...letter })));
      onclose();
    });
  }

  function submitOnShortcut({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent): void {
    const { form } = currentTarget as HTMLTextAreaElement;
    if (key === 'Enter' && (ctrlKey || metaKey)) form?.requestSubmit();
  }
</script>

<Dialog title="New referral" {onclose} width="44rem">
  <form class="stack" onsubmit={submit}>
    <textarea
      aria-label="Referral letter"
      rows="9"
      placeholder="Paste the referral letter"
      {...PRIVATE_TEXT}
      bind:value={letter.text}
      onkeydown={submitOnShortcut}></textarea>
    <div class="fields">
      <InputField label="Patient ID" bind:value={letter.patient}>
        {#snippet hint()}
          <span aria-live="polite">
            {#if known > 0}
              This project has {count(known, 'note')} of this patient.
            {:else if letter.patient.trim()}
              This project has no notes of this patient.
            {:else}
              Optional. It brings in their notes and bounces.
            {/if}
          </span>
        {/snippet}
      </InputField>
      <InputField
        label="Referral date"
        type="date"
        required
        max="2999-12-31"
        bind:value={letter.referred}
      />
    </div>
    <Failure error={job.error} />
    <div class="row actions">
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" aria-disabled={!ready} title="Ctrl + Enter">Add to the queue</button>
    </div>
  </form>
</Dialog>
