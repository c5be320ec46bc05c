<!-- @component The choice, before a project is made, to hold it in this tab's memory alone. -->
<script lang="ts">
  let { checked = $bindable() }: { checked: boolean } = $props();
  const id = $props.id();
</script>

<div>
  <input {id} type="checkbox" aria-describedby="{id}-hint" bind:checked />
  <label for={id}>Keep nothing on this computer</label>
  <p id="{id}-hint" class="hint">
    For a shared computer. The project is gone when the tab is closed or reloaded, unless you export
    it first.
  </p>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    column-gap: 0.6rem;
  }

  label {
    font-weight: 550;
  }

  p {
    grid-column: 2;
  }
</style>
