<!-- @component The phrases that a model leans on, to tick and train without. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { count } from '../../../count.ts';
  import type { Shortcut } from '../../../tasks/classify/types.ts';
  import { callProject } from '../../connection.ts';
  import { isBusy, Job } from '../../job.svelte.ts';
  import { go } from '../../route.svelte.ts';
  import { training } from '../../train/training.svelte.ts';
  import Bar from '../../ui/bar.svelte';
  import Failure from '../../ui/failure.svelte';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';

  const KINDS: Record<Shortcut['kind'], string> = {
    name: 'Name',
    place: 'Place',
    boilerplate: 'Stock wording',
  };

  const { shortcuts, masked }: { shortcuts: readonly Shortcut[]; masked: readonly string[] } =
    $props();
  const ticked = new SvelteSet(untrack(() => masked));
  const typed = new SvelteSet<string>();
  const others = $derived(
    [...new Set([...masked, ...typed])].filter(
      (own) => !shortcuts.some(({ phrase }) => phrase === own),
    ),
  );
  const saving = new Job('project');
  const action = $derived.by(() => {
    if (ticked.size > 0) return `Mask ${count(ticked.size, 'phrase')} and train again`;
    return masked.length > 0 ? 'Train again with nothing masked' : 'Mask and train again';
  });
  let own = $state('');

  function add(event: SubmitEvent): void {
    event.preventDefault();
    if (own.trim()) for (const set of [typed, ticked]) set.add(own.trim());
    own = '';
  }

  async function retrain(): Promise<void> {
    const save = (): Promise<void> =>
      callProject(({ settings }) => settings.set('mask', [...ticked]));
    if (!(await saving.run(save))) return;
    go('Train');
    await training.start();
  }
</script>

{#snippet tick(phrase: string)}
  <label translate="no">
    <input
      type="checkbox"
      bind:checked={
        () => ticked.has(phrase), (on) => (on ? ticked.add(phrase) : ticked.delete(phrase))
      }
    />
    {phrase}
  </label>
{/snippet}

<section class="card">
  <div class="row spread">
    <div class="about">
      <h2 class="headline">
        {shortcuts.length > 0
          ? `Found ${count(shortcuts.length, 'phrase')} that may give the team away`
          : 'No name, place or stock wording stands out'}
      </h2>
      <p class="muted">
        A clinician’s name or a clinic’s can point to a team and say nothing of the patient. Tick
        those that should not count, and train again without them. Leave any that are clinical.
      </p>
    </div>
    <button
      class="primary"
      disabled={isBusy() || ticked.size + masked.length === 0}
      onclick={retrain}
    >
      {action}
    </button>
  </div>
  <Failure error={saving.error} />
  {#if shortcuts.length > 0}
    <ScrollRegion label="Shortcuts">
      <table>
        <thead>
          <tr>
            <th>Phrase</th><th>Looks like</th><th>Points to</th><th> Went there </th>
            <th colspan="2">Adds to that team’s chance</th>
          </tr>
        </thead>
        <tbody>
          {#each shortcuts as { phrase, kind, label, cases, withLabel, reliance }, index (index)}
            <tr>
              <th scope="row">{@render tick(phrase)}</th>
              <td>{KINDS[kind]}</td>
              <td translate="no">{label}</td>
              <td>{withLabel} of {count(cases, 'referral')}</td>
              <td class="bar"><Bar share={reliance} /></td>
              <td class="figure">{count(Math.round(100 * reliance), 'point')}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </ScrollRegion>
  {/if}
</section>

<section class="card">
  <h2>Other masked phrases</h2>
  {#if others.length > 0}
    <div class="row others">
      {#each others as phrase (phrase)}{@render tick(phrase)}{/each}
    </div>
  {/if}
  <form class="row" onsubmit={add}>
    <input
      aria-label="Another phrase to mask"
      placeholder="A name or a phrase"
      {...PRIVATE_TEXT}
      bind:value={own}
    />
    <button>Add</button>
  </form>
  <p class="hint">
    Masked phrases stay in this project and apply to its later runs. A downloaded model does not
    list them.
  </p>
</section>

<style>
  .about {
    flex: 1 1 30rem;
    max-width: 50rem;
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    overflow-wrap: anywhere;
  }

  tbody :is(th, td) {
    vertical-align: middle;
  }

  .bar {
    width: 10rem;
  }

  .figure {
    width: 1%;
    white-space: nowrap;
    text-align: right;
  }

  .others {
    gap: 0.6rem 1.5rem;
  }

  form input {
    max-width: 22rem;
  }
</style>
