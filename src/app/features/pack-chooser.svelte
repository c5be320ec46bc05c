<!-- @component The packs that come with Bedside, any of which may be read together, or a file. -->
<script lang="ts">
  import { joinPacks, type Pack } from '../../tasks/features/pack.ts';
  import { openPack, PACK_NAMES } from '../../tasks/features/packs.ts';
  import { isBusy } from '../job.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import FileButton from '../ui/file-button.svelte';
  import Notice from '../ui/notice.svelte';

  const { onpick, oncancel }: { onpick: (pack: Pack) => void; oncancel?: () => void } = $props();
  const shipped = Promise.all(PACK_NAMES.map((name) => openPack(name)));
  let ticked = $state([0]);
  let failure = $state.raw<unknown>();

  function open([file]: File[]): void {
    openPack({ name: file.name, blob: file }).then(onpick, (error: unknown) => (failure = error));
  }
</script>

<section class="card">
  <h2 class="headline">What should be found in these reports?</h2>
  {#await shipped then packs}
    <fieldset>
      <legend class="unseen">Packs</legend>
      {#each packs as pack, index (pack)}
        <label>
          <input type="checkbox" value={index} bind:group={ticked} />
          <strong>{pack.title}</strong>
          <span class="muted">{pack.features.map(({ title }) => title).join(', ')}</span>
        </label>
      {/each}
    </fieldset>
    <Failure error={failure} />
    <div class="row">
      <button
        class="primary"
        disabled={ticked.length === 0 || isBusy()}
        onclick={() => onpick(joinPacks(packs.filter((_, index) => ticked.includes(index))))}
      >
        Read the reports
      </button>
      <FileButton accept=".json" onpick={open}>Open a pack file</FileButton>
      {#if oncancel}<button onclick={oncancel}>Cancel</button>{/if}
    </div>
    <p class="hint">
      {#if oncancel}This replaces the present features, and any that you added. Corrections are
        kept.
      {:else}No labels are needed, and you can add features of your own afterwards. The first run
        fetches a base model of 260 MB.{/if}
    </p>
  {:catch}
    <Notice kind="error">The packs could not be fetched; check the connection, then reload.</Notice>
  {/await}
</section>

<style>
  label {
    display: grid;
    grid-template-columns: auto 8rem minmax(0, 1fr);
    align-items: center;
    gap: 0.75rem;
    padding-block: 0.55rem;
    border-top: 1px solid var(--line);
    cursor: pointer;
  }
</style>
