import catalogue from '../../models/catalogue.json';
import { count } from '../count.ts';

/** A base that Bedside does not know may have been pre-trained on notes, and its card stays behind. */
export function ownBasesWarning(names: readonly string[]): string | undefined {
  const unknown = names.filter((name) => !catalogue.some((known) => known.name === name)).length;
  if (unknown === 0) return undefined;
  return `The kit holds ${count(unknown, 'base model')} from outside Bedside's catalogue. One that was pre-trained on notes can give them back, names included, so share such a kit as you would the notes.`;
}
