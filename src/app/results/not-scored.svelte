<script lang="ts">
  import { link } from '../route.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
</script>

<EmptyState
  title="Trained, but not scored"
  text="Too few labelled notes were held back for testing, so nobody knows how often this model is right. Label more test notes, then train again."
>
  <a class="button" href={link('Label')}>Label notes</a>
</EmptyState>
