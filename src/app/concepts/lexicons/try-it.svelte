<!-- @component Shows what is found in some text as it is typed. -->
<script lang="ts">
  import { describeStatus, isAffirmed } from '../../../context/flags.ts';
  import { count } from '../../../count.ts';
  import type { ConceptSpan } from '../../../lexicon/types.ts';
  import { describeError } from '../../job.svelte.ts';
  import Notice from '../../ui/notice.svelte';

  interface Props {
    tryText: (text: string) => Promise<ConceptSpan[]>;
    /** Whatever the answer depends on, so that it is asked for again when that changes. */
    matching: unknown;
  }

  const PAUSE_MILLISECONDS = 150;
  const MOST_SHOWN = 50;

  const { tryText, matching }: Props = $props();
  let text = $state(
    'Denies chest pain. Breathless for a week, possible pneumonia. Her mother had asthma. Chest X-ray today; start amoxicillin.',
  );
  let spans = $state.raw<ConceptSpan[]>();
  let failure = $state<string>();

  $effect(() => {
    const asked = { text, matching, stale: false };
    const timer = setTimeout(async () => {
      try {
        const found = await tryText(asked.text);
        if (!asked.stale) [spans, failure] = [found, undefined];
      } catch (error) {
        if (!asked.stale) [spans, failure] = [undefined, describeError(error)];
      }
    }, PAUSE_MILLISECONDS);
    return () => {
      asked.stale = true;
      clearTimeout(timer);
    };
  });
</script>

<section class="card" aria-labelledby="try-title">
  <h2 id="try-title">Try it</h2>
  <textarea aria-label="Text to try" rows="4" spellcheck="false" translate="no" bind:value={text}
  ></textarea>
  {#if failure}
    <Notice kind="error">{failure}</Notice>
  {:else}
    <p class="hint" role="status">
      {#if !spans}Looking…{:else if spans.length === 0}No terms were found.{:else}
        Found {count(spans.length, 'mention')}.
        {#if spans.length > MOST_SHOWN}The first {MOST_SHOWN} are shown.{/if}
      {/if}
    </p>
  {/if}
  {#if spans?.length}
    <table>
      <thead><tr><th>Words</th><th>Type</th><th>The text says</th></tr></thead>
      <tbody>
        {#each spans.slice(0, MOST_SHOWN) as span (span.start)}
          <tr>
            <td translate="no">
              {span.text}
              <span class="hint">{span.code}</span>
            </td>
            <td>{span.label}</td>
            <td class={{ qualified: !isAffirmed(span) }}>
              {describeStatus(span)}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>

<style>
  section {
    position: sticky;
    top: 4.5rem;
  }

  th,
  td {
    text-align: start;
  }

  td .hint {
    display: block;
    overflow-wrap: anywhere;
  }

  .qualified {
    font-weight: 650;
  }
</style>
