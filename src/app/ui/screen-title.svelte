<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, lead, children }: { title: string; lead: string; children?: Snippet } = $props();
</script>

<div class="row spread">
  <div>
    <!-- Taking the focus tells a screen reader, and the Tab key, that the screen has changed. -->
    <h1 tabindex="-1" {@attach (heading) => heading.focus()}>{title}</h1>
    <p class="muted">{lead}</p>
  </div>
  <div class="row">{@render children?.()}</div>
</div>
