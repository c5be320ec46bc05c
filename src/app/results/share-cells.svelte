<!-- @component Two cells of a row: how many were right, and that as a percentage with its interval. -->
<script lang="ts">
  import type { Share } from '../../review/share.ts';
  import { percent } from '../format.ts';
  import { outOf, range } from './words.ts';

  const { share }: { share: Share } = $props();
</script>

<td>{outOf(share)}</td>
<td>{percent(share.right / share.n)} <span class="hint">({range(share)})</span></td>

<style>
  td {
    white-space: nowrap;
  }
</style>
