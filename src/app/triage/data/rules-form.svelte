<script lang="ts">
  import { count } from '../../../count.ts';
  import { referralRules, type Rules } from '../../../referrals/options.ts';
  import { describeSameDay } from '../../../referrals/summary.ts';
  import type { ReferralSummary } from '../../../store/records.ts';
  import { callProject } from '../../connection.ts';
  import InputField from '../../form/input-field.svelte';
  import { project } from '../../start/project.svelte.ts';
  import { readProjectSetting } from '../../start/settings.ts';
  import Failure from '../../ui/failure.svelte';
  import { showDay } from '../words.ts';

  const { summary }: { summary: ReferralSummary } = $props();
  const about = (rule: keyof Rules) => ({ title: rule, ...referralRules.shape[rule].meta() });
  let error = $state.raw<unknown>();

  /** An empty field takes the default. */
  async function set(field: HTMLInputElement, change: Partial<Rules>): Promise<void> {
    if (!field.reportValidity()) return;
    error = undefined;
    try {
      const rules = { ...(await readProjectSetting('referralRules')), ...change };
      const given = Object.entries(rules).filter(([, value]) => value !== undefined);
      await callProject(({ referrals }) => referrals.setRules(Object.fromEntries(given)));
      await project.refresh();
    } catch (cause) {
      error = cause;
    }
  }
</script>

<details>
  <summary class="hint">
    Rules: rejected if discharged within {count(summary.rejectionDays, 'day')}; extract taken on
    {showDay(summary.extractDate)}
  </summary>
  <div class="fields">
    <InputField
      label={about('rejectionDays').title}
      hint={about('rejectionDays').description}
      type="number"
      min="0"
      max="3650"
      value={summary.rejectionDays}
      onchange={({ currentTarget: field }) =>
        set(field, { rejectionDays: field.value ? field.valueAsNumber : undefined })}
    />
    <InputField
      label={about('extractDate').title}
      hint={about('extractDate').description}
      type="date"
      min="1900-01-01"
      max="2999-12-31"
      value={summary.extractDate}
      onblur={({ currentTarget: field }) =>
        field.value === summary.extractDate ||
        set(field, { extractDate: field.value || undefined })}
    />
    <div>
      <label class="row">
        <input
          type="checkbox"
          checked={summary.sameDayNotes}
          onchange={({ currentTarget: field }) => set(field, { sameDayNotes: field.checked })}
        />
        {about('sameDayNotes').title}
      </label>
      <p class="hint">{describeSameDay(summary) ?? about('sameDayNotes').description}</p>
    </div>
  </div>
</details>
<Failure {error} />

<style>
  details {
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }

  .fields {
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
    margin-top: 0.6rem;
  }

  label {
    margin-bottom: 0.25rem;
    font-weight: 550;
  }
</style>
