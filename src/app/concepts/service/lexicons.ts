/** A project's lexicons, and the settings with which they are read. */
import { z } from 'zod';
import { Lexicon } from '../../../lexicon/lexicon.ts';
import { conceptSchema } from '../../../lexicon/snapshot.ts';
import { starterConcepts } from '../../../lexicon/starter.ts';
import { CATEGORIES, type Concept } from '../../../lexicon/types.ts';
import { Part } from '../../../store/part.ts';
import type { Shelf, ShelfChange } from '../../../store/shelf.ts';
import { PerProject } from '../../project/per-project.ts';
import {
  DEFAULT_LEXICON_SETTINGS,
  type LexiconSettings,
  type LexiconSummary,
} from '../lexicons/settings.ts';

const PAGE_CONCEPTS = 5000;
const text = z.string();

export const SETTINGS = new Part<LexiconSettings>(
  'lexicon settings',
  1,
  z.object({
    starter: z.boolean(),
    approximate: z.boolean(),
    cues: text.optional(),
    semanticTypes: text.optional(),
  }),
);

/** In the order of adding, which is that in which they claim a term. */
export const SUMMARIES = new Part<LexiconSummary[]>(
  'lexicons',
  1,
  z.array(
    z.object({
      ...{ id: text, name: text, concepts: z.int(), terms: z.int() },
      labels: z.record(text, z.int()),
      warnings: z.array(text),
    }),
  ),
);

/** In pages, under their lexicon's id. */
const CONCEPTS = new Part<Concept[]>('lexicon concepts', 1, z.array(conceptSchema));

export async function settingsIn(shelf: Shelf): Promise<LexiconSettings> {
  return (await SETTINGS.get(shelf)) ?? DEFAULT_LEXICON_SETTINGS;
}

export async function summariesIn(shelf: Shelf): Promise<LexiconSummary[]> {
  return (await SUMMARIES.get(shelf)) ?? [];
}

export function putConcepts(id: string, concepts: readonly Concept[]): ShelfChange[] {
  return Array.from({ length: Math.ceil(concepts.length / PAGE_CONCEPTS) }, (_, page) =>
    CONCEPTS.put(
      `${id}/${String(page).padStart(6, '0')}`,
      concepts.slice(page * PAGE_CONCEPTS, (page + 1) * PAGE_CONCEPTS),
    ),
  );
}

export function removeConcepts(id: string): ShelfChange {
  return CONCEPTS.remove(undefined, `${id}/`);
}

/** The types that the lexicons give, known without loading them. */
export async function lexiconTypes(shelf: Shelf): Promise<string[]> {
  const own = (await summariesIn(shelf)).flatMap(({ labels }) => Object.keys(labels));
  return [...new Set([...((await settingsIn(shelf)).starter ? CATEGORIES : []), ...own])];
}

/** All of them as one. The user's own come before the starter. */
export const lexicons = new PerProject(async ({ shelf }) => {
  const lexicon = new Lexicon();
  for (const { id } of await summariesIn(shelf)) {
    for (const [, page] of await CONCEPTS.all(shelf, `${id}/`)) {
      for (const concept of page) lexicon.add(concept);
    }
  }
  if ((await settingsIn(shelf)).starter) {
    for (const concept of await starterConcepts()) lexicon.add(concept);
  }
  return lexicon;
});
