<script lang="ts">
  import type { ReadOptions } from '../../data/document.ts';
  import { BRACKETS } from '../../data/label-lists.ts';
  import type { TablePreview } from '../../data/preview.ts';
  import type { Role } from '../../data/table.ts';
  import LabelledField from '../form/labelled-field.svelte';
  import { isBusy } from '../job.svelte.ts';
  import ColumnField from './column-field.svelte';
  import DateOrderField from './date-order-field.svelte';

  const ROLES: { role: Role; title: string; hint: string; optional?: boolean }[] = [
    { role: 'text', title: 'Note text', hint: 'What the model reads.' },
    {
      role: 'label',
      title: 'Label',
      hint: 'The answer that it should learn to give.',
      optional: true,
    },
    {
      role: 'patient',
      title: 'Patient',
      hint: 'Keeps one patient’s notes together, so that scores are fair.',
      optional: true,
    },
    { role: 'id', title: 'Note ID', hint: 'Without one, notes are numbered.', optional: true },
    { role: 'date', title: 'Date', hint: 'When the note was written.', optional: true },
  ];

  const SEPARATORS: [separator: string, title: string][] = [
    ['', 'One label'],
    [';', 'Several, as in a; b'],
    ['|', 'Several, as in a | b'],
    [',', 'Several, as in a, b'],
    ['/', 'Several, as in a / b'],
    ['\n', 'Several, one to a line'],
    [BRACKETS, 'A list, as in ["a", "b"]'],
  ];

  interface Props {
    name: string;
    table: TablePreview;
    chosen: ReadOptions;
    /** Roles that `chosen` settles, and that are not asked about. */
    hidden?: readonly Role[];
    onchoose: (options: ReadOptions) => void;
    oncancel: () => void;
  }

  const { name, table: whole, chosen, hidden = [], onchoose, oncancel }: Props = $props();

  const tableOn = (sheet?: string): TablePreview =>
    whole.sheets?.find((each) => each.name === sheet)?.table ?? whole;

  /** An empty name means no column. A tie stays undefined until the user settles it. */
  function proposal(sheet = whole.sheets?.[0].name): ReadOptions {
    const table = tableOn(sheet);
    const untied = ROLES.filter((each) => each.optional && table.candidates[each.role].length < 2);
    return {
      ...Object.fromEntries(untied.map(({ role }) => [role, ''])),
      ...table.proposed,
      ...Object.fromEntries(hidden.map((role) => [role, chosen[role]])),
      sheet,
    };
  }

  const initial = (): ReadOptions => ({ ...proposal(chosen.sheet), ...chosen });

  let columns = $state(initial());
  const table = $derived(tableOn(columns.sheet));
  const listsUnclear = $derived(table.unclearLabels.includes(columns.label ?? ''));
  const orderUnclear = $derived(table.unclearDates.includes(columns.date ?? ''));
  const settled = $derived(
    ROLES.every(({ role }) => columns[role] !== undefined) &&
      (!orderUnclear || columns.dateOrder) &&
      (!listsUnclear || columns.labelSeparator !== undefined),
  );

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onchoose({ ...columns, dateOrder: orderUnclear ? columns.dateOrder : undefined });
  }
</script>

<form class="card" onsubmit={submit}>
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>Which columns of {name} hold what?</h2>
  <div class="fields">
    {#if whole.sheets}
      <LabelledField label="Sheet" hint="One sheet of the workbook is read.">
        {#snippet children(control)}
          <select
            {...control}
            bind:value={() => columns.sheet, (sheet) => (columns = proposal(sheet))}
          >
            {#each whole.sheets as sheet (sheet.name)}<option value={sheet.name}>
                {sheet.name}
              </option>{/each}
          </select>
        {/snippet}
      </LabelledField>
    {/if}
    {#each ROLES.filter(({ role }) => !hidden.includes(role)) as { role, ...field } (role)}
      <ColumnField {...field} header={table.header} bind:value={columns[role]} />
    {/each}
    {#if columns.label}
      <LabelledField
        label="What does a cell hold?"
        hint={listsUnclear
          ? `A cell of “${columns.label}” could be one label or several.`
          : 'A note may have one label or several.'}
      >
        {#snippet children(control)}
          <select {...control} bind:value={columns.labelSeparator}>
            <option value={undefined} disabled={listsUnclear}>
              {listsUnclear ? 'Choose one' : 'Tell from the cells'}
            </option>
            {#each SEPARATORS as [value, title] (value)}<option {value}>{title}</option>{/each}
          </select>
        {/snippet}
      </LabelledField>
    {/if}
    {#if orderUnclear}
      <DateOrderField
        hint="The dates in “{columns.date}” do not settle it."
        bind:value={columns.dateOrder}
      />
    {/if}
  </div>
  <div class="row">
    <button class="primary" disabled={isBusy() || !settled}> Use these columns </button>
    <button type="button" onclick={oncancel}>Cancel</button>
  </div>
</form>
