<!-- @component Three panes with the note in the middle, and the keys under them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import KeyGuide from '../ui/key-guide.svelte';
  import { isNative, type Keys } from '../ui/keys.ts';
  import type { AnyDesk } from './desk.svelte.ts';
  import { returnsFocus } from './keys.ts';

  interface Props {
    desk: AnyDesk;
    keys: Keys;
    /** Hears the keys that no control has taken. */
    onkey: (event: KeyboardEvent) => void;
    focusNote: () => void;
    children: Snippet;
  }

  const { desk, keys, onkey, focusNote, children }: Props = $props();
</script>

<svelte:window
  onkeydown={(event) => isNative(event) || onkey(event)}
  onclick={(event) => returnsFocus(event) && focusNote()}
  onbeforeunload={(event) => desk.waiting > 1 && event.preventDefault()}
/>

<div>{@render children()}</div>
<KeyGuide {keys} />

<style>
  div {
    display: grid;
    grid-template: max(24rem, 100vh - 14.7rem) / 15.5rem minmax(0, 1fr) 18.5rem;
    gap: 1rem;

    @media (width < 62rem) {
      grid-template: auto 28rem auto / minmax(0, 1fr);
    }
  }
</style>
