<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { describeError, Job } from '../job.svelte.ts';
  import Dialog from '../ui/dialog.svelte';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import Notice from '../ui/notice.svelte';
  import { today } from './words.ts';

  const { onclose, onadded }: { onclose: () => void; onadded: (number: number) => void } = $props();
  const job = new Job('project');
  const letter = $state({ text: '', patient: '', referred: today() });
  let known = $state(0);
  const ready = $derived(!job.running && (/\S/.test(letter.text) || known > 0));

  $effect(() => {
    const { patient } = letter;
    void callProject(({ referrals }) => referrals.countNotes(patient)).then((notes) => {
      if (letter.patient === patient) known = notes;
    });
  });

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

<Dialog title="New referral" {onclose} wide>
  <form class="stack" onsubmit={submit}>
    <textarea
      aria-label="Referral letter"
      rows="9"
      placeholder="Paste the referral letter"
      {...PRIVATE_TEXT}
      bind:value={letter.text}
      onkeydown={submitOnShortcut}></textarea>
    <div class="fields">
      <div>
        <label for="patient">Patient ID</label>
        <input
          id="patient"
          aria-describedby="patient-hint"
          spellcheck="false"
          autocomplete="off"
          bind:value={letter.patient}
        />
        <p id="patient-hint" class="hint" aria-live="polite">
          {#if known > 0}
            This project has {count(known, 'note')} of this patient.
          {:else if letter.patient.trim()}
            This project has no notes of this patient.
          {:else}
            Optional. It brings in their notes and bounces.
          {/if}
        </p>
      </div>
      <div>
        <label for="referred">Referral date</label>
        <input id="referred" type="date" required max="2999-12-31" bind:value={letter.referred} />
      </div>
    </div>
    {#if job.error}<Notice kind="error">{describeError(job.error)}</Notice>{/if}
    <div class="row actions">
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" aria-disabled={!ready} title="Ctrl + Enter">Add to the queue</button>
    </div>
  </form>
</Dialog>
