/** The values of attributes are saved with a model, so those that could identify someone are not learned. */
import type { Details } from '../../data/annotations/types.ts';
import type { Document } from '../../data/document.ts';
import { MIN_PATIENTS, ownerOf } from '../classify/baseline-terms.ts';

/** As the name of a category is, such as `past` or `on_disability`. */
const ONE_WORD = /^[\p{L}\p{M}_-]+$/u;

/**
 * Leaves out each value that too few patients share, unless it is one word that its note lacks.
 * @param names Of the attributes that would be learned.
 * @returns also the names of those that lost a value
 */
export function withoutPrivateValues(
  documents: readonly Document[],
  names: readonly string[],
): { documents: Document[]; thinned: string[] } {
  const owners = new Map<string, Set<string>>();
  for (const document of documents) {
    for (const { attributes = {} } of [...(document.spans ?? []), ...(document.events ?? [])]) {
      for (const entry of Object.entries(attributes)) {
        const key = JSON.stringify(entry);
        owners.set(key, (owners.get(key) ?? new Set()).add(ownerOf(document)));
      }
    }
  }

  const thinned = new Set<string>();
  const isPrivate = ([name, value]: [string, string | true], text: string): boolean =>
    value !== true &&
    names.includes(name) &&
    (owners.get(JSON.stringify([name, value]))?.size ?? 0) < MIN_PATIENTS &&
    (!ONE_WORD.test(value) || text.toLowerCase().includes(value.toLowerCase()));
  const kept = documents.map((document) => {
    const thin = <Item extends Details>(item: Item): Item => {
      const all = Object.entries(item.attributes ?? {});
      const lost = all.filter((entry) => isPrivate(entry, document.text));
      if (lost.length === 0) return item;
      for (const [name] of lost) thinned.add(name);
      return { ...item, attributes: Object.fromEntries(all.filter((own) => !lost.includes(own))) };
    };
    const { spans, events } = document;
    return { ...document, spans: spans?.map(thin), ...(events && { events: events.map(thin) }) };
  });
  return { documents: kept, thinned: [...thinned] };
}
