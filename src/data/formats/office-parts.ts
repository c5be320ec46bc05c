/** Looks into the XML of an Office file, for what the libraries that read it do not pass on. */
import { strFromU8 } from 'fflate';
import { Parser } from 'htmlparser2';
import type { Entries } from './zip.ts';

/** Empty if there is no such part. */
export function partText(parts: Entries, path: string): string {
  return strFromU8(parts[path] ?? new Uint8Array());
}

/** The attributes of each tag of that name, with any namespace prefix if it has none. */
export function tagsOf(xml: string, name: string): Record<string, string>[] {
  const tags: Record<string, string>[] = [];
  const written = xml.match(new RegExp(`<(\\w+:)?${name}\\b(?:"[^"<]*"|[^"<>])*>`, 'g')) ?? [];
  new Parser({ onopentag: (_, attributes) => void tags.push(attributes) }, { xmlMode: true }).end(
    written.map((tag) => tag.replace(/\/?>$/, '/>')).join(''),
  );
  return tags;
}

const FILE_NAME = /(?<![^/])[^/]*$/;

export function linksPath(path: string): string {
  return path.replace(FILE_NAME, '_rels/$&.rels');
}

/** The paths of the parts to which a part refers, by the ids that it uses for them. */
export function linkedParts(parts: Entries, path: string): Map<string, string> {
  const folder = path.replace(FILE_NAME, '');
  return new Map(
    tagsOf(partText(parts, linksPath(path)), 'Relationship').map(({ Id, Target }) => [
      Id,
      Target.startsWith('/') ? Target.slice(1) : folder + Target,
    ]),
  );
}
