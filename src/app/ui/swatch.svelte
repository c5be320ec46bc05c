<script lang="ts">
  import { colourOf } from './palette.ts';

  const { label, labels }: { label: string; labels: readonly string[] } = $props();
</script>

<span style:background={colourOf(label, labels)}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 3px;
  }
</style>
