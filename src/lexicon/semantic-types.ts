/** The map from a lexicon's semantic types to categories. `semantic-types.txt` explains the format. */
import { nameKey } from '../data/names.ts';
import { UserError } from '../errors.ts';
import { readSections } from '../text/sections.ts';
import DEFAULT_SEMANTIC_TYPES from './semantic-types.txt?raw';

export { DEFAULT_SEMANTIC_TYPES };

/** The category of a type, given by its identifier or its name. */
export type SemanticTypes = (type: string) => string | undefined;

export function parseSemanticTypes(text: string, name: string): SemanticTypes {
  const categories = new Map<string, string>();
  for (const { heading, text: line, fault } of readSections(text, name)) {
    if (heading === '') throw fault('is under no category; add a line such as [problem] above it');
    for (const key of line.split(/(?<=^T\d{3})\s+/i).map(nameKey)) {
      const earlier = categories.get(key) ?? heading;
      if (earlier !== heading)
        throw fault(`lists a type that is also under [${earlier}]; keep one`);
      categories.set(key, heading);
    }
  }
  if (categories.size === 0) {
    throw new UserError(`There are no semantic types in ${name}; start from the built-in ones.`);
  }
  return (type) => categories.get(nameKey(type));
}
