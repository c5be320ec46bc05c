<script lang="ts">
  interface Props {
    title: string;
    choices: readonly { name: string; title: string }[];
    ticked: readonly string[];
    onchange: (ticked: string[]) => void;
  }

  const { title, choices, ticked, onchange }: Props = $props();

  function toggle(name: string): void {
    onchange(ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name]);
  }
</script>

<fieldset>
  <legend>{title}</legend>
  <div class="row">
    {#each choices as { name, title } (name)}
      <label>
        <input type="checkbox" checked={ticked.includes(name)} onchange={() => toggle(name)} />
        {title}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .row {
    gap: 0.35rem 1.4rem;
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    overflow-wrap: anywhere;
  }
</style>
