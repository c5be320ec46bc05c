<!-- @component The chosen span: its type, its values and its links. -->
<script lang="ts">
  import { linkLabels } from '../../../tasks/relations/schema.ts';
  import { labeller } from '../../label/labeller.ts';
  import type { View } from '../../label/protocol.ts';
  import { attributesOf, linksOf } from '../links.ts';
  import type { GraphEdit } from './edits.ts';
  import { change, link, retype } from './intents.ts';
  import { linker } from './linker.svelte.ts';
  import NameChoice from './name-choice.svelte';

  /** The name of the first attribute that a type is given. */
  const VALUE = 'Value';

  const { view, ondone }: { view: View; ondone: () => void } = $props();
  const { chosen, source, usage } = $derived(linker);
  const spans = $derived(view.note?.spans ?? []);
  const links = $derived(
    linksOf(view.note ?? {})
      .map((each, index) => ({ ...each, index }))
      .filter(({ from, to }) => from === chosen || to === chosen),
  );
  const quote = (span: number): string => labeller.selector.quote(spans[span]);
  const apply = (edit: GraphEdit): Promise<boolean> => labeller.do(change(edit));

  function fieldsOf(
    span: number,
  ): { name: string; values: (string | true)[]; own?: string | true }[] {
    const own = attributesOf(view.note ?? {}, span);
    const known = usage?.attributes.filter(({ type }) => type === spans[span].label) ?? [];
    const names = [...new Set([...known.map(({ name }) => name), ...own.keys()])];
    return (names.length > 0 ? names : [VALUE]).map((name) => ({
      name,
      values: known.find((each) => each.name === name)?.values ?? [],
      own: own.get(name),
    }));
  }

  $effect(() => {
    void view;
    linker.fetchUsage();
  });
</script>

<section class="card pane" aria-label="Chosen span">
  {#if source !== undefined}
    <p role="status">
      Linking <strong translate="no">“{quote(source)}”</strong>. Click the other span’s tag, or go
      to it with <kbd>[</kbd> <kbd>]</kbd> and press <kbd>Enter</kbd>.
    </p>
    <button onclick={() => linker.end()}>Cancel</button>
  {:else if chosen === undefined}
    <p class="muted">
      Drag from one tag to another to link them. Click a tag to change its value or its links.
    </p>
  {:else}
    {const span = $derived(chosen)}
    <h2 class="clipped" translate="no">“{quote(span)}”</h2>
    <div class="lines" translate="no">
      <div>
        <span>Type</span>
        <NameChoice
          label="Type"
          names={view.scheme.spans}
          value={spans[span].label}
          isClosed
          onchoose={async (name) => name && labeller.do(retype(name))}
          {ondone}
        />
      </div>
      {#each fieldsOf(span) as { name, values, own } (name)}
        <div>
          <span class="clipped">{name}</span>
          {#if own === true || (own === undefined && values.includes(true))}
            <input
              type="checkbox"
              aria-label={name}
              checked={own === true}
              onchange={() => apply({ type: 'value', span, name, value: own ? undefined : true })}
            />
          {:else}
            <NameChoice
              label={name}
              names={values.filter((each) => each !== true)}
              value={own}
              none="Not set"
              onchoose={(value) => apply({ type: 'value', span, name, value })}
              {ondone}
            />
          {/if}
        </div>
      {/each}
      {#each links as { from, to, label, index } (index)}
        {const other = $derived(from === span ? `to “${quote(to)}”` : `from “${quote(from)}”`)}
        <div data-link={index}>
          <span class="clipped" title={other}>{other}</span>
          <NameChoice
            label="Link {other}"
            names={usage ? linkLabels(usage) : []}
            value={label}
            onchoose={(label) => apply({ type: 'relabel', link: index, label })}
            {ondone}
          />
          <button
            class="danger"
            aria-label="Remove the link {other}"
            onclick={() => apply({ type: 'relabel', link: index }).then(ondone)}
          >
            ×
          </button>
        </div>
      {/each}
    </div>
    <button aria-keyshortcuts=">" onclick={() => labeller.do(link).then(ondone)}>
      Link to another span
    </button>
  {/if}
</section>

<style>
  section {
    flex: none;
    max-height: 55%;
  }

  h2,
  span {
    flex: none;
  }

  .lines {
    display: grid;
    gap: 0.25rem;
    margin: -4px;
    padding: 4px;
    overflow-y: auto;
  }

  .lines div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 7.2rem 1.5rem;
    align-items: center;
    gap: 0.3rem;
    font-size: 0.93rem;
  }

  button {
    padding-block: 0.2rem;
  }

  .danger {
    padding: 0;
    border-color: transparent;
    font-size: 1.1rem;
  }
</style>
