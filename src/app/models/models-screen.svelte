<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../count.ts';
  import { METHODS } from '../../train/methods.ts';
  import { PAGE_CHARACTERS } from '../computer/pages.ts';
  import { call } from '../connection.ts';
  import { installation } from '../offline/installation.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import AddModel from './add-model.svelte';
  import ModelRow from './model-row.svelte';
  import { models } from './models.svelte.ts';
  import StorageCard from './storage-card.svelte';

  const loaded = models.refresh();

  // The default model may arrive in the background.
  $effect(() => {
    if (!installation.stocking) untrack(() => models.refresh()).catch(() => {});
  });

  const timed = $derived(
    options.method.needsBase
      ? { name: options.resolved.method, title: options.method.title }
      : { name: 'lora', title: METHODS.lora.title },
  );

  const rates = $derived.by(async () => {
    const known = models.entries.flatMap(({ name, shape }) => (shape ? [{ name, shape }] : []));
    const shapes = known.map(({ shape }) => shape);
    const { device } = options;
    const { name } = timed;
    // The header says why, if there is no device.
    const found = await call((engine) => engine.models.rates(shapes, name, device)).catch(() => []);
    return new Map(known.map(({ name }, i) => [name, found[i]]));
  });
</script>

<ScreenTitle
  title="Models"
  lead="Training starts from a base model, which already knows the language. Each is fetched once, and kept."
>
  <a class="button" href={link('Adapt')}>Adapt a model to your notes</a>
</ScreenTitle>

{#await loaded then}
  {#if models.offers.reach === 'offline'}
    <Notice kind="warning">
      Bedside’s server does not answer. Stored models work as usual, and you can add a model folder.
      {#snippet actions()}<button onclick={() => models.refresh()}>Try again</button>{/snippet}
    </Notice>
  {/if}
  <section class="card">
    <table aria-label="Base models">
      <thead>
        <tr>
          <th scope="col">Model</th>
          <th scope="col">Size</th>
          <th scope="col">Licence</th>
          <th scope="col">Speed on this computer</th>
          <th scope="col"><span class="unseen">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        {#each models.entries as entry (entry.name)}
          <ModelRow {entry} rates={rates.then((all) => all.get(entry.name))} />
        {/each}
      </tbody>
    </table>
    <p class="hint">
      Speeds are for learning ({timed.title}), estimated from a short trial; a page is
      {count(PAGE_CHARACTERS, 'character')}. A larger model is not always a better one, so compare
      runs. A model that is “not yet tested” is of a kind that Bedside reads, but its own files have
      not been tried; read its licence on its Hub page.
      {#if !project.current}Open a project to choose its base model.{/if}
    </p>
  </section>
  <div class="split">
    <AddModel />
    <StorageCard />
  </div>
{:catch error}
  <Failure {error} />
{/await}
