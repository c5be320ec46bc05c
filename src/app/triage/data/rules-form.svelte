<script lang="ts">
  import { count } from '../../../count.ts';
  import { referralRules, type Rules } from '../../../referrals/options.ts';
  import { describeSameDay } from '../../../referrals/summary.ts';
  import type { ReferralSummary } from '../../../store/records.ts';
  import { callProject } from '../../connection.ts';
  import { describeError } from '../../job.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import { readProjectSetting } from '../../start/settings.ts';
  import Notice from '../../ui/notice.svelte';
  import { showDay } from '../words.ts';

  const { summary }: { summary: ReferralSummary } = $props();
  const about = (rule: keyof Rules) => referralRules.shape[rule].meta();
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
    <div>
      <label for="days">{about('rejectionDays')?.title}</label>
      <input
        id="days"
        type="number"
        min="0"
        max="3650"
        aria-describedby="days-hint"
        value={summary.rejectionDays}
        onchange={({ currentTarget: field }) =>
          set(field, { rejectionDays: field.value ? field.valueAsNumber : undefined })}
      />
      <p id="days-hint" class="hint">{about('rejectionDays')?.description}</p>
    </div>
    <div>
      <label for="extract">{about('extractDate')?.title}</label>
      <input
        id="extract"
        type="date"
        min="1900-01-01"
        max="2999-12-31"
        aria-describedby="extract-hint"
        value={summary.extractDate}
        onblur={({ currentTarget: field }) =>
          field.value === summary.extractDate ||
          set(field, { extractDate: field.value || undefined })}
      />
      <p id="extract-hint" class="hint">{about('extractDate')?.description}</p>
    </div>
    <div>
      <label class="row">
        <input
          type="checkbox"
          checked={summary.sameDayNotes}
          onchange={({ currentTarget: field }) => set(field, { sameDayNotes: field.checked })}
        />
        {about('sameDayNotes')?.title}
      </label>
      <p class="hint">{describeSameDay(summary) ?? about('sameDayNotes')?.description}</p>
    </div>
  </div>
</details>
{#if error}<Notice kind="error">{describeError(error)}</Notice>{/if}

<style>
  details {
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }

  .fields {
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
    margin-top: 0.6rem;
  }

  .fields label.row {
    display: flex;
  }
</style>
