<!-- @component What notes are matched against: lexicons, cues and semantic types, and a box to try them. -->
<script lang="ts">
  import { DEFAULT_CUES } from '../../../context/cues.ts';
  import { DEFAULT_SEMANTIC_TYPES } from '../../../lexicon/semantic-types.ts';
  import { callProject } from '../../connection.ts';
  import { Job } from '../../job.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import Failure from '../../ui/failure.svelte';
  import JobProgress from '../../ui/job-progress.svelte';
  import type { LexiconService } from '../service/lexicon-service.ts';
  import LexiconList from './lexicon-list.svelte';
  import ListEditor from './list-editor.svelte';
  import type { LexiconSettings } from './settings.ts';
  import TryIt from './try-it.svelte';

  const job = new Job('project');
  let stored = $state.raw<Awaited<ReturnType<LexiconService['list']>>>();

  async function look(): Promise<void> {
    stored = await callProject(({ lexicons }) => lexicons.list());
  }

  async function change(made: Promise<unknown>): Promise<void> {
    await made;
    await Promise.all([look(), project.refresh()]);
  }

  async function add(picked: File[]): Promise<void> {
    const files = picked.map((blob) => ({ name: blob.name, blob }));
    await change(job.run((report) => callProject(({ lexicons }) => lexicons.add(files, report))));
    if (job.error instanceof Error) throw job.error;
  }

  function remove(id: string): Promise<void> {
    return change(callProject(({ lexicons }) => lexicons.remove(id)));
  }

  /** Rejects cues or semantic types that cannot be read. */
  async function configure(some: Partial<LexiconSettings>): Promise<void> {
    const settings = stored && { ...stored.settings, ...some };
    if (settings) await change(callProject(({ lexicons }) => lexicons.configure(settings)));
  }
</script>

{#if job.running}<div class="card"><JobProgress {job} /></div>{/if}
{#await look() then}
  {#if stored}
    {const { lexicons, settings } = $derived(stored)}
    <div class="split">
      <div class="stack">
        <LexiconList {lexicons} {settings} onadd={add} onremove={remove} onchange={configure} />
        <ListEditor
          title="Words that say “no”, “maybe”, “in the past”, “someone else” or “allergic”"
          name="Cues"
          file="cues.txt"
          builtIn={DEFAULT_CUES}
          saved={settings.cues}
          onsave={(cues) => configure({ cues })}
        >
          These cues keep “denies chest pain” from being counted as chest pain. To add your own
          wording, put it on a new line under the heading that fits, such as <code>
            [before: negated]
          </code>.
        </ListEditor>
        <ListEditor
          title="Advanced: which types are problems, treatments and tests"
          name="Semantic types"
          file="semantic-types.txt"
          builtIn={DEFAULT_SEMANTIC_TYPES}
          saved={settings.semanticTypes}
          onsave={(semanticTypes) => configure({ semanticTypes })}
        >
          This sorts the concepts of UMLS, and of tables with a type column, as their files are
          added. To apply a change to a lexicon that is already here, remove it and add it again.
        </ListEditor>
      </div>
      <TryIt matching={stored} />
    </div>
  {/if}
{:catch error}
  <Failure {error} />
{/await}

<style>
  .split {
    align-items: start;
  }
</style>
