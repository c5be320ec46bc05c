<!-- @component Shows what is found in some text as it is typed. -->
<script lang="ts">
  import { describeStatus, isAffirmed } from '../../../context/flags.ts';
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { Latest } from '../../latest.svelte.ts';
  import Failure from '../../ui/failure.svelte';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';

  const PAUSE_MILLISECONDS = 150;
  const MOST_SHOWN = 50;

  /** `matching` is whatever the answer depends on, so that it is asked for again when that changes. */
  const { matching }: { matching: unknown } = $props();
  let text = $state(
    'Denies chest pain. Breathless for a week, possible pneumonia. Her mother had asthma. Chest X-ray today; start amoxicillin.',
  );
  const found = new Latest(async (pause) => {
    void [text, matching];
    await pause(PAUSE_MILLISECONDS);
    return callProject(({ lexicons }) => lexicons.tryText(text));
  });
  const spans = $derived(found.value);
</script>

<section class="card" aria-labelledby="try-title">
  <h2 id="try-title">Try it</h2>
  <textarea aria-label="Text to try" rows="4" {...PRIVATE_TEXT} bind:value={text}></textarea>
  {#if found.error}
    <Failure error={found.error} />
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

  td .hint {
    display: block;
    overflow-wrap: anywhere;
  }

  .qualified {
    font-weight: 650;
  }
</style>
