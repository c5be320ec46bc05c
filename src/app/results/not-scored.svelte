<script lang="ts">
  import LabellingLink from '../train/labelling-link.svelte';
  import EmptyState from '../ui/empty-state.svelte';
</script>

<EmptyState
  title="Trained, but not scored"
  text="Too few labelled notes were held back for testing, so nobody knows how often this model is right. Label more test notes, then train again."
>
  <LabellingLink button>Label notes</LabellingLink>
</EmptyState>
