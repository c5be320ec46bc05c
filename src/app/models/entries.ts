/** Joins the catalogue, the site's own models and the stored ones into the one list that is shown. */
import json from '../../../models/catalogue.json';
import type { Shape } from '../../plan/shape.ts';
import type { StoredBase } from '../worker/bases.ts';
import type { Offers } from '../worker/checkpoint-server.ts';

const catalogue = json as readonly Omit<Entry, 'copies' | 'source'>[];

export const CATALOGUE_NAMES = catalogue.map(({ name }) => name);

export interface Entry {
  readonly name: string;
  /** Only the catalogue knows these four. */
  readonly title?: string;
  readonly goodFor?: string;
  readonly licence?: string;
  /** Whether its real weights have been run, and gave the answers that Transformers does. */
  readonly verified?: boolean;
  readonly bytes?: number;
  readonly shape?: Shape;
  /** Newest first. A folder that changed and was added again leaves more than one. */
  readonly copies: readonly StoredBase[];
  readonly source?: 'site' | 'hub';
}

/** The order does not depend on what is stored, so that no row moves under the pointer. */
export function listEntries(stored: readonly StoredBase[], offers: Offers): Entry[] {
  const others = [...offers.models, ...stored].map(({ name }) => name).sort();
  return [...new Set([...CATALOGUE_NAMES, ...others])].map((name) => {
    const listed = catalogue.find((each) => each.name === name);
    const offered = offers.models.find((each) => each.name === name);
    const copies = stored.filter((each) => each.name === name);
    return {
      ...listed,
      name,
      bytes: copies.at(0)?.bytes ?? offered?.bytes ?? listed?.bytes,
      shape: copies.at(0)?.shape ?? listed?.shape,
      copies,
      source: offered ? 'site' : offers.reach === 'hub' ? 'hub' : undefined,
    };
  });
}

/** The Hub's pages are where people find a name, so their addresses are taken too. */
export function typedName(text: string): string {
  const page = /^(?:https?:\/\/)?(?:huggingface\.co|hf\.co)\/([^/?#]+(?:\/[^/?#]+)?)/i;
  return page.exec(text.trim())?.[1] ?? text.trim();
}
