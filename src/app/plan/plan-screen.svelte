<script lang="ts">
  import { route } from '../route.svelte.ts';
  import ScreenTitle from '../ui/screen-title.svelte';
  import TabLinks from '../ui/tab-links.svelte';
  import LocalTab from './local-tab.svelte';
  import RentedTab from './rented-tab.svelte';

  const TITLES = [
    ['', 'This computer'],
    ['rented', 'Rented GPUs'],
  ];

  const tab = $derived(route.rest === 'rented' ? route.rest : '');
</script>

<ScreenTitle title="Plan" lead="Know what training will take before you start.">
  <TabLinks screen="Plan" titles={TITLES} {tab} />
</ScreenTitle>

{#if tab === ''}<LocalTab />{:else}<RentedTab />{/if}
