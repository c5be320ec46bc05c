<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Share } from '../../../review/share.ts';
  import { CONFIDENT } from '../../../tasks/classify/decide.ts';
  import { percent, whole } from '../../format.ts';
  import { outOf, range } from '../words.ts';

  const { flagged, unflagged, noun }: { flagged: Share; unflagged: Share; noun: string } = $props();
  const caught = $derived(flagged.n - flagged.right);
  const errors = $derived(caught + unflagged.n - unflagged.right);
</script>

<section class="card">
  <h2 class="headline">
    {#if errors > 0}
      The review flag caught {whole(caught)} of {count(errors, 'error')}
    {:else}
      The review flag had no errors to catch
    {/if}
  </h2>
  <p>
    It asks a person to look when the model is less than {percent(CONFIDENT)} sure, as it was for
    {whole(flagged.n)} of {count(flagged.n + unflagged.n, `test ${noun}`)}.
    {#if flagged.n > 0 && unflagged.n > 0}
      Of the rest, {outOf(unflagged)} were right; on more like them, expect {range(unflagged)}.
    {/if}
  </p>
  <p class="hint">In use, unfamiliar {noun}s are flagged too. That is not counted here.</p>
</section>
