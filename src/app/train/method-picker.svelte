<script lang="ts">
  import { methodsOf } from '../../train/methods.ts';
  import ChoiceCards from '../form/choice-cards.svelte';
  import { options } from './options.svelte.ts';
</script>

<ChoiceCards
  legend="Method"
  choices={methodsOf(options.schema)}
  chosen={options.values.method ?? options.resolved.method}
  onchange={(name, index) => options.set('method', index === 0 ? undefined : name)}
/>
