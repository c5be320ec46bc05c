<script lang="ts">
  import type { Columns } from '../../data/document.ts';
  import type { TablePreview } from '../../data/read.ts';
  import { isBusy } from '../job.svelte.ts';
  import { notes } from './notes.svelte.ts';

  const ROLES: { role: keyof Columns; title: string; hint: string; optional?: boolean }[] = [
    { role: 'text', title: 'Note text', hint: 'What the model reads.' },
    { role: 'label', title: 'Label', hint: 'The answer that it should learn to give.' },
    {
      role: 'patient',
      title: 'Patient',
      hint: 'Keeps one patient’s notes together, so that scores are fair.',
      optional: true,
    },
    { role: 'id', title: 'Note ID', hint: 'Without one, notes are numbered.', optional: true },
  ];

  const { name, table }: { name: string; table: TablePreview } = $props();

  /** An empty name means no column. A tie stays undefined until the user settles it. */
  function initial(): Columns {
    const untied = ROLES.filter((each) => each.optional && table.candidates[each.role].length < 2);
    return { ...Object.fromEntries(untied.map(({ role }) => [role, ''])), ...table.proposed };
  }

  const columns = $state(initial());

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void notes.read({ ...columns });
  }
</script>

<form class="card" onsubmit={submit}>
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>Which columns of {name} hold what?</h2>
  <div class="fields">
    {#each ROLES as { role, title, hint, optional } (role)}
      <div>
        <label for={role}>{title}</label>
        <select id={role} aria-describedby="{role}-hint" bind:value={columns[role]}>
          <option value={undefined} disabled>Choose a column</option>
          {#if optional}<option value="">None</option>{/if}
          {#each table.header as column (column)}<option value={column}>{column}</option>{/each}
        </select>
        <p id="{role}-hint" class="hint">{hint}</p>
      </div>
    {/each}
  </div>
  <div class="row">
    <button
      class="primary"
      disabled={isBusy() || ROLES.some(({ role }) => columns[role] === undefined)}
    >
      Use these columns
    </button>
    <button type="button" onclick={() => (notes.choosing = false)}>Cancel</button>
  </div>
</form>
