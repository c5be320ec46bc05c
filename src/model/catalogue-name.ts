import catalogue from '../../models/catalogue.json';

/** The catalogue's name for a model that may have been typed without its owner, or in other capitals or punctuation. */
export function catalogueName(typed: string): string | undefined {
  return catalogue.find(({ name, title }) => [name, title].map(stemOf).includes(stemOf(typed)))
    ?.name;
}

function stemOf(name: string): string {
  return name.toLowerCase().replace(/^.*\/|[^a-z\d]/g, '');
}
