import { untrack } from 'svelte';
import { placeInAddress, redirect, route } from '../route.svelte.ts';
import type { AnyDesk } from './desk.svelte.ts';

/** Browsers limit how often the address may change. */
const ADDRESS_MILLISECONDS = 120;

/** While the calling component lives, the address names the desk's note, as in `#label/12`. */
export function keepInAddress(desk: AnyDesk): void {
  const { screen } = route;
  /** The place that the address is known to have. Any other is a link to follow. */
  let written: string | undefined;

  $effect(() => {
    const { rest } = route;
    if (rest === written) return;
    written = rest;
    untrack(() => {
      if (rest) void desk.do({ type: 'open', position: Number(rest) });
      void desk.look();
    });
  });

  $effect(() => {
    if (desk.waiting > 0) return;
    const place = String(desk.view?.note?.position ?? '');
    if (place === route.rest) return;
    const write = (): void => {
      // The user may just have followed a link, which the route has yet to hear of.
      const now = placeInAddress();
      if (now.screen === screen && now.rest === route.rest) redirect(screen, (written = place));
    };
    const timer = setTimeout(write, ADDRESS_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}
