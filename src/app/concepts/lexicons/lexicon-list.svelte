<!-- @component The project's lexicons, to add to and remove from. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import { whole } from '../../format.ts';
  import { isBusy } from '../../job.svelte.ts';
  import ConfirmButton from '../../ui/confirm-button.svelte';
  import Failure from '../../ui/failure.svelte';
  import FileButton from '../../ui/file-button.svelte';
  import Notice from '../../ui/notice.svelte';
  import type { LexiconSettings, LexiconSummary } from './settings.ts';

  interface Props {
    lexicons: LexiconSummary[];
    settings: LexiconSettings;
    onadd: (files: File[]) => Promise<void>;
    onremove: (id: string) => Promise<void>;
    onchange: (settings: Partial<LexiconSettings>) => Promise<void>;
  }

  const LABELS_SHOWN = 6;
  const { lexicons, settings, onadd, onremove, onchange }: Props = $props();
  let failure = $state.raw<unknown>();

  function attempt(change: Promise<void>): void {
    failure = undefined;
    change.catch((error: unknown) => (failure = error));
  }

  function describeLabels({ labels }: LexiconSummary): string {
    const all = Object.entries(labels).sort((a, b) => b[1] - a[1]);
    if (all.length === 1) return `all marked as ${all[0][0]}`;
    const shown = all.slice(0, LABELS_SHOWN).map(([name, n]) => `${name} ${whole(n)}`);
    if (all.length > LABELS_SHOWN) shown.push(count(all.length - LABELS_SHOWN, 'more type'));
    return shown.join(', ');
  }
</script>

{#snippet setting(key: 'starter' | 'approximate', name: string, hint: string)}
  <label>
    <input
      type="checkbox"
      checked={settings[key]}
      disabled={isBusy('project')}
      onchange={({ currentTarget }) => attempt(onchange({ [key]: currentTarget.checked }))}
    />
    <span>{name} <span class="hint">{hint}</span></span>
  </label>
{/snippet}

<section class="card" aria-labelledby="lexicons-title">
  <div class="row spread">
    <h2 id="lexicons-title">Lists of terms to look for</h2>
    <FileButton multiple primary onpick={(files) => attempt(onadd(files))}>
      Add a lexicon…
    </FileButton>
  </div>
  <p class="hint">
    Choose a spreadsheet with a “term” column, a list with a term to a line, an OBO ontology, or
    MRCONSO.RRF together with MRSTY.RRF from your own UMLS licence. Files stay on this computer.
  </p>
  <Failure error={failure} />
  {#if lexicons.length > 0}
    <ul>
      {#each lexicons as lexicon (lexicon.id)}
        <li aria-label={lexicon.name}>
          <div>
            <strong translate="no">{lexicon.name}</strong>
            <p class="hint">
              {count(lexicon.concepts, 'concept')} · {count(lexicon.terms, 'term')} ·
              {describeLabels(lexicon)}
            </p>
            {#each lexicon.warnings as warning, i (i)}<p class="hint">{warning}</p>{/each}
          </div>
          <ConfirmButton
            action="Remove…"
            question="Remove {lexicon.name}?"
            warning="Its terms will no longer be marked. Notes that you have checked keep their marks, and your file is not touched."
            onconfirm={() => attempt(onremove(lexicon.id))}
          />
        </li>
      {/each}
    </ul>
  {:else if !settings.starter}
    <Notice kind="warning">
      There are no terms to look for. Add a lexicon, or use the starter.
    </Notice>
  {/if}
  {@render setting(
    'starter',
    'Use the starter lexicon',
    'Common problems, treatments and tests. A language model wrote it. Your own terms come first.',
  )}
  {@render setting(
    'approximate',
    'Also find misspellings',
    'Finds “pnuemonia”, but may take a brand name for a term that is spelt almost alike.',
  )}
</section>

<style>
  ul {
    border-top: 1px solid var(--line);
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 0.6rem;
    padding-block: 0.6rem;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  label {
    display: flex;
    gap: 0.5rem;

    input {
      margin-top: 0.2rem;
    }

    .hint {
      display: block;
    }
  }
</style>
