<script lang="ts">
  import { fileSize } from '../format.ts';
  import { models } from './models.svelte.ts';

  const id = $props.id();
  const bytes = $derived(
    models.stored.reduce((sum, base) => sum + (base.kept ? base.bytes : 0), 0),
  );
  const estimate = $derived.by(() => {
    void bytes;
    // Plain HTTP has no `navigator.storage`.
    return navigator.storage?.estimate();
  });
</script>

<section class="card" aria-labelledby={id}>
  <h2 {id}>Storage in this browser</h2>
  <table>
    <tbody>
      <tr><th scope="row">Base models</th><td>{bytes ? fileSize(bytes) : 'None'}</td></tr>
      {#await estimate then found}
        {#if found}
          {const { usage = 0, quota = 0 } = $derived(found)}
          <tr><th scope="row">With projects and the app</th><td>{fileSize(usage)}</td></tr>
          <tr><th scope="row">Room left, roughly</th><td>{fileSize(quota - usage)}</td></tr>
        {/if}
      {/await}
    </tbody>
  </table>
  <p class="hint">
    Every project shares the base models, which hold nothing of your notes.
    {#if models.offers.reach === 'hub'}
      The local server keeps its own copy of each download, which Delete leaves alone.
    {/if}
  </p>
</section>

<style>
  td {
    text-align: right;
  }
</style>
