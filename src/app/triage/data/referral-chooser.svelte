<!-- @component Referrals cannot be taken out again, so their columns are always confirmed. -->
<script lang="ts">
  import type { DateOrder } from '../../../data/document.ts';
  import type { DataSource } from '../../../data/read.ts';
  import type { ReferralRole } from '../../../referrals/referral.ts';
  import ColumnField from '../../data/column-field.svelte';
  import DateOrderField from '../../data/date-order-field.svelte';
  import { notes } from '../../data/notes.svelte.ts';
  import { isBusy } from '../../job.svelte.ts';
  import type { ReferralPreview } from '../service/referrals-service.ts';

  const ROLES: { role: ReferralRole; title: string; hint: string; optional?: boolean }[] = [
    { role: 'referralPatient', title: 'Patient', hint: 'The same ids as in the notes.' },
    { role: 'referralDate', title: 'Referral date', hint: 'Later notes are never read.' },
    { role: 'team', title: 'Team', hint: 'A referral with none joins the queue.', optional: true },
    {
      role: 'dischargeDate',
      title: 'Discharge date',
      hint: 'An early discharge counts as a rejection.',
      optional: true,
    },
    {
      role: 'referralId',
      title: 'Referral ID',
      hint: 'Without one, they are numbered.',
      optional: true,
    },
  ];

  const { source, preview }: { source: DataSource; preview: ReferralPreview } = $props();
  const initial = (): ReferralPreview['proposed'] => ({
    ...Object.fromEntries(ROLES.flatMap(({ role, optional }) => (optional ? [[role, '']] : []))),
    ...preview.proposed,
  });
  const columns = $state(initial());
  let order = $state<DateOrder>();
  /** Of a column that the user picks, nothing is known yet. */
  const mayAsk = $derived(
    preview.orderUnclear ||
      columns.referralDate !== preview.proposed.referralDate ||
      columns.dischargeDate !== (preview.proposed.dischargeDate ?? ''),
  );
  const settled = $derived(
    ROLES.every(({ role }) => columns[role] !== undefined) && (order || !preview.orderUnclear),
  );

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const named = Object.fromEntries(ROLES.map(({ role }) => [`${role}Column`, columns[role]]));
    void notes.addReferrals(source, { ...named, referralDateOrder: mayAsk ? order : undefined });
  }
</script>

<form class="card" onsubmit={submit}>
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>
    Which columns of {source.name} describe the referrals?
  </h2>
  <div class="fields">
    {#each ROLES as { role, ...field } (role)}
      <ColumnField {...field} header={preview.header} bind:value={columns[role]} />
    {/each}
    {#if mayAsk}
      <DateOrderField hint="Needed where the dates do not settle it." bind:value={order} />
    {/if}
  </div>
  <div class="row">
    <button class="primary" disabled={isBusy() || !settled}>Add these referrals</button>
    <button type="button" onclick={() => (notes.step = undefined)}>Cancel</button>
  </div>
</form>
