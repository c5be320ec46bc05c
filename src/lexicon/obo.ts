/** Reads an ontology in the OBO format, versions 1.0 to 1.4. */
import { readLines } from '../data/lines.ts';
import type { DataFile } from '../data/table.ts';
import { guessLabel, toConcept, type Reading } from './terms.ts';
import type { Concept } from './types.ts';

export const OBO_START = /^[ \t\xa0\ufeff]*(?:format-version\s*:|\[Term\]\s*$)/m;

interface Stanza {
  line: number;
  id: string;
  name: string;
  namespace?: string;
  synonyms: string[];
  obsolete: boolean;
}

const TAGGED =
  /^\s*(id|name|namespace|default-namespace|is_obsolete|(?:exact_|narrow_)?synonym)\s*:\s*(.*)/;
const QUOTED = /^"([^"\\]*(?:\\.[^"\\]*)*)"\s*(\w*)/;
/** A broad or related synonym names something else. Version 1.0 gave no scope. */
const OTHER_SCOPES = new Set(['BROAD', 'RELATED']);

export async function* readObo(file: DataFile, reading: Reading): AsyncGenerator<Concept> {
  const { report, categoryOf } = reading;
  const labels = new Map<string, string>();
  let defaultNamespace = '';
  let stanza: Stanza | undefined;

  function* close(): Generator<Concept> {
    if (!stanza || stanza.obsolete) return;
    const { line, id, name, synonyms, namespace = defaultNamespace } = stanza;
    const [prefix] = id.split(/[:_]/);
    const kind = `${prefix} ${namespace}`;
    const label =
      reading.label ??
      labels.get(kind) ??
      categoryOf(namespace) ??
      guessLabel(file.name, [kind], report);
    labels.set(kind, label);
    const concept = id === '' ? undefined : toConcept(id, label, [name, ...synonyms]);
    if (concept) yield concept;
    else report.skip(`${file.name}, line ${line}`, 'the term has no id or no name');
  }

  for await (const [line, text] of readLines(file, report.warn)) {
    if (/^\s*\[\w+\]/.test(text)) {
      yield* close();
      const isTerm = text.includes('[Term]');
      stanza = isTerm ? { line, id: '', name: '', synonyms: [], obsolete: false } : undefined;
      continue;
    }
    const [, tag, value] = TAGGED.exec(text) ?? [];
    if (tag === 'default-namespace') defaultNamespace = unquoted(value);
    if (!stanza || !tag) continue;
    if (tag === 'id' || tag === 'name' || tag === 'namespace') stanza[tag] = unquoted(value);
    else if (tag === 'is_obsolete') stanza.obsolete = /^true/i.test(value);
    else {
      const [, synonym, scope] = QUOTED.exec(value) ?? [];
      if (synonym === undefined) {
        report.skip(`${file.name}, line ${line}`, 'the synonym is not within quotation marks');
      } else if (!OTHER_SCOPES.has(scope)) stanza.synonyms.push(unescaped(synonym));
    }
  }
  yield* close();
}

/** Without its trailing `! comment` and `{modifiers}`. */
function unquoted(value: string): string {
  return unescaped(value.replace(/\s!.*/, '').replace(/\s\{[^{}=]*=[^{}]*\}\s*$/, '')).trim();
}

function unescaped(value: string): string {
  return value.replace(/\\(.)/g, (_, character: string) =>
    'ntW'.includes(character) ? ' ' : character,
  );
}
