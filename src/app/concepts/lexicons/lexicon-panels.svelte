<!-- @component What notes are matched against: lexicons, cues and semantic types, and a box to try them. -->
<script lang="ts">
  import { DEFAULT_CUES } from '../../../context/cues.ts';
  import { DEFAULT_SEMANTIC_TYPES } from '../../../lexicon/semantic-types.ts';
  import type { ConceptSpan } from '../../../lexicon/types.ts';
  import LexiconList from './lexicon-list.svelte';
  import ListEditor from './list-editor.svelte';
  import type { LexiconSettings, LexiconSummary } from './settings.ts';
  import TryIt from './try-it.svelte';

  interface Props {
    lexicons: LexiconSummary[];
    settings: LexiconSettings;
    onadd: (files: File[]) => Promise<void>;
    onremove: (id: string) => Promise<void>;
    /** Rejects cues or semantic types that cannot be read. */
    onchange: (settings: LexiconSettings) => Promise<void>;
    tryText: (text: string) => Promise<ConceptSpan[]>;
  }

  const { lexicons, settings, onadd, onremove, onchange, tryText }: Props = $props();
  const change = (some: Partial<LexiconSettings>): Promise<void> =>
    onchange({ ...settings, ...some });
</script>

<div class="split">
  <div class="stack">
    <LexiconList {lexicons} {settings} {onadd} {onremove} onchange={change} />
    <ListEditor
      title="Words that say “no”, “maybe”, “in the past”, “someone else” or “allergic”"
      name="Cues"
      file="cues.txt"
      builtIn={DEFAULT_CUES}
      saved={settings.cues}
      onsave={(cues) => change({ cues })}
    >
      These cues keep “denies chest pain” from being counted as chest pain. To add your own wording,
      put it on a new line under the heading that fits, such as <code>[before: negated]</code>.
    </ListEditor>
    <ListEditor
      title="Advanced: which types are problems, treatments and tests"
      name="Semantic types"
      file="semantic-types.txt"
      builtIn={DEFAULT_SEMANTIC_TYPES}
      saved={settings.semanticTypes}
      onsave={(semanticTypes) => change({ semanticTypes })}
    >
      This sorts the concepts of UMLS, and of tables with a type column, as their files are added.
      To apply a change to a lexicon that is already here, remove it and add it again.
    </ListEditor>
  </div>
  <TryIt {tryText} matching={[lexicons, settings]} />
</div>

<style>
  .split {
    align-items: start;
  }
</style>
