<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { kitOptions, type KitOptions } from '../../kit/options.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { adjustableOptions } from '../../tasks/options.ts';
  import { call, callProject } from '../connection.ts';
  import { fileSize } from '../format.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import { KINDS } from '../kinds.ts';
  import RunName from '../results/run-name.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import ScreenTitle from '../ui/screen-title.svelte';
  import KitContents from './kit-contents.svelte';

  const WEIGHTS: Record<KitOptions['weights'], string> = {
    auto: '8 bits, where that has been shown to keep the answers',
    int8: 'Always 8 bits: small, but answers may change',
    original: 'As they were published',
  };

  const job = new Job();
  const ticked = new SvelteSet(runs.current ? [runs.current.id] : []);
  const settings = $state(kitOptions.parse({}));
  let withLexicons = $state(false);
  let made = $state.raw<{ size: number; lacks?: string }>();

  const chosen = $derived(runs.all.filter(({ id }) => ticked.has(id)));
  const blocked = $derived(isBusy() || (chosen.length === 0 && !settings.full));
  const takesLexicons = ({ summary }: SavedRun): boolean =>
    'lexicon' in adjustableOptions(summary.task).shape;

  async function make(): Promise<void> {
    if (blocked) return;
    made = undefined;
    await job.run(async (report) => {
      const lexicons =
        withLexicons && (await callProject(({ conceptModel }) => conceptModel.files())).changes;
      const models = chosen.map((run) => ({
        name: run.name,
        archive: run.archive,
        changes: lexicons && takesLexicons(run) ? lexicons : {},
      }));
      const { model } = options.resolved;
      const status = settings.full && (await call((engine) => engine.models.status(model)));
      const bases = status && status.state !== 'missing' ? [model] : [];
      const zip = await call(({ kit }) => kit.make({ ...settings, models, bases }, report));
      saveFile(zip, 'bedside-kit.zip');
      made = { size: zip.size, lacks: status && bases.length === 0 ? model : undefined };
    });
  }
</script>

<ScreenTitle
  title="Share"
  lead="A kit runs your models in a colleague’s browser, with no internet and nothing to install."
/>

{#if runs.all.length === 0}
  <EmptyState title="No model yet" text="Train one first, or open a saved one under Results.">
    <a class="button primary" href={link('Train')}>Train a model</a>
  </EmptyState>
{:else}
  <div class="split">
    <section class="card" aria-label="Make a kit">
      <h2>Models, and the names that colleagues will see</h2>
      {#each runs.all as run (run.id)}
        <div class="row model">
          <input
            type="checkbox"
            aria-label="Include {run.name}"
            checked={ticked.has(run.id)}
            onchange={() => ticked.delete(run.id) || ticked.add(run.id)}
          />
          <RunName {run} />
          <span class="hint">
            {KINDS[run.summary.task]?.title ?? run.summary.task} · {fileSize(run.archive.size)}
          </span>
        </div>
      {/each}
      <label class="row">
        <input type="checkbox" bind:checked={settings.full} />
        Let them label and train too
      </label>
      {#if chosen.some(takesLexicons)}
        <label class="row">
          <input type="checkbox" bind:checked={withLexicons} />
          Include this project’s lexicons and cues
        </label>
      {/if}
      <details>
        <summary>Advanced</summary>
        <label>
          Base weights
          <select bind:value={settings.weights}>
            {#each Object.entries(WEIGHTS) as [value, title] (value)}
              <option {value}>{title}</option>
            {/each}
          </select>
        </label>
      </details>
      <div class="row">
        <button class="primary" aria-disabled={blocked} onclick={make}>Download the kit</button>
        {#if chosen.length === 0 && !settings.full}<span class="hint">
            Tick a model first.
          </span>{/if}
      </div>
      <JobStatus {job} retry={make} />
      {#if made}
        <Notice>
          <span role="status">The kit is a {fileSize(made.size)} zip.</span>
          Ask your IT team to unzip it onto any web server. On a computer that has Node.js, run
          <code>node start.mjs</code> in its folder instead.
          {#if made.lacks}It lacks the base model {made.lacks}, which is out of reach.{/if}
        </Notice>
      {/if}
    </section>
    <KitContents
      {chosen}
      training={settings.full ? options.resolved.model : undefined}
      lexicons={withLexicons && chosen.some(takesLexicons)}
    />
  </div>
{/if}

<style>
  .split {
    align-items: start;
  }

  .model {
    display: grid;
    grid-template-columns: max-content minmax(0, 16rem) auto;
  }

  details label {
    display: block;
    margin-top: 0.5rem;
  }
</style>
