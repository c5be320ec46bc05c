/** Whether this copy of the app is part of a kit. */
import { KIT_META, type KitKind } from '../../kit/marks.ts';

export const kitKind = document.querySelector<HTMLMetaElement>(`meta[name="${KIT_META}"]`)
  ?.content as KitKind | undefined;

/** Where a kit with the whole app offers its own models. */
export const USE_ADDRESS = '?use';

/** The page only answers notes, and keeps nothing. */
export const isUseOnly =
  kitKind === 'use' || (kitKind === 'full' && location.search === USE_ADDRESS);
