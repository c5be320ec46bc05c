<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../count.ts';
  import type { DataSummary } from '../../store/records.ts';
  import { whole } from '../format.ts';

  const FORMATS = new Map(
    Object.entries({
      csv: 'CSV',
      tsv: 'TSV',
      xlsx: 'Excel',
      json: 'JSON',
      jsonl: 'JSON Lines',
      parquet: 'Parquet',
      text: 'Plain text',
      docx: 'Word',
      pdf: 'PDF',
      folder: 'A file for each note',
      fhir: 'FHIR',
      conll: 'CoNLL',
      pubtator: 'PubTator',
      squad: 'SQuAD',
      'label-studio': 'Label Studio',
    }),
  );

  const { summary, children }: { summary: DataSummary; children: Snippet } = $props();
  const { format, columns, words, annotations } = $derived(summary);
  const tested = $derived(summary.referrals ? summary.training.test : summary.test.notes);

  const unlessNone = (n: number): string | undefined => (n > 0 ? whole(n) : undefined);
  const facts = $derived(
    Object.entries({
      Format: FORMATS.get(format) ?? format,
      'Text from': columns.text,
      'Label from': columns.label,
      'ID from': columns.id,
      'Patient from': columns.patient,
      'Date from': columns.date,
      'Typical length': count(words.median, 'word'),
      Range: `${whole(words.min)} to ${count(words.max, 'word')}`,
      Patients: unlessNone(summary.patients),
      'Test set': tested > 0 ? count(tested, summary.training.noun) : 'None',
      'Extra copies': whole(summary.duplicates),
      Spans: unlessNone(annotations.spans),
      Relations: unlessNone(annotations.relations),
      Events: unlessNone(annotations.events),
      Groups: unlessNone(annotations.groups),
      Questions: unlessNone(annotations.questions),
    }).filter(([, value]) => value),
  );
</script>

<section class="card">
  <h2>What was read</h2>
  <table aria-label="What was read">
    <tbody>
      {#each facts as [name, value] (name)}
        <tr><th scope="row" class="muted">{name}</th><td>{value}</td></tr>
      {/each}
    </tbody>
  </table>
  <p class="hint">
    {#if tested === 0}
      There are too few notes or patients to set some aside for scoring.
    {:else}
      The test set was drawn at random, and is only used for scoring.
    {/if}
    {#if summary.patients > 0}
      One patient’s notes stay on one side.
    {:else}
      With no patient column, each note counts as a different patient.
    {/if}
  </p>
  {@render children()}
</section>

<style>
  th,
  td {
    padding-block: 0.3rem;
  }

  th {
    font-weight: 400;
    white-space: nowrap;
  }

  td {
    text-align: right;
    overflow-wrap: anywhere;
  }
</style>
