/** A pack: the features to look for in a kind of report. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { phraseKey } from './text/phrase-book.ts';

const PACK_VERSION = 1;
export const NOT_PRESENT = 'not present';

const MOST_FEATURES = 100;

const phrase = z
  .string()
  .trim()
  .max(120)
  .refine((text) => phraseKey(text) !== '', 'it has no word');
const phrases = z.array(phrase).max(1000);

const classSchema = z.strictObject({
  name: phrase,
  /** Results that mean this class when they stand by the feature's name. Its own name is one. */
  phrases: phrases.default([]),
  /** Those that need no name beside them, such as "pT2" or "triple negative". */
  terms: phrases.default([]),
  /** The class that a denial of this one means. */
  denied: z.string().optional(),
  /** The least number that is in this class. */
  from: z.number().optional(),
});

const featureSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/^[a-z][a-z\d_]{0,39}$/, 'use small letters, digits and underscores')
      .refine((name) => name !== 'id', 'each row has an id already'),
    title: z.string().trim().min(1).max(80),
    question: z.string().trim().min(1).max(200),
    /** What reports call it. Only passages with one of these, or with a term, are read. */
    synonyms: phrases.min(1),
    /** From the least severe to the most. With none, the feature's value is its number. */
    classes: z.array(classSchema).max(50).default([]),
    number: z.strictObject({ unit: phrase, min: z.number(), max: z.number() }).optional(),
    /** A result of one word, such as "high", counts only straight after the name. */
    adjacent: z.boolean().default(false),
    /** A passage about one of these is about something else... */
    unless: phrases.default([]),
    /** ...but for one that has come back to one of these. */
    despite: phrases.default([]),
  })
  .superRefine(({ classes, number }, context) => {
    const fault = (message: string): void => context.addIssue({ code: 'custom', message });
    const names = classes.map(({ name }) => name);
    if (classes.length === 0 && !number) fault('it needs classes or a number');
    if (number && !(number.min < number.max)) fault('its min must be under its max');
    if (names.some((name) => phraseKey(name) === phraseKey(NOT_PRESENT))) {
      fault(`"${NOT_PRESENT}" is kept for reports with no result`);
    }
    const owners = new Map<string, number>();
    for (const [i, own] of classes.entries()) {
      if (own.denied !== undefined && !names.includes(own.denied)) {
        fault(`it has no class "${own.denied}"`);
      }
      for (const text of wordingsOf(own)) {
        if ((owners.get(phraseKey(text)) ?? i) !== i) fault(`"${text}" is in two classes`);
        owners.set(phraseKey(text), i);
      }
    }
  });

export const packSchema = z.strictObject({
  formatVersion: z.literal(PACK_VERSION),
  title: z.string().trim().min(1).max(80),
  /** Other things that these reports give results for. A passage ends at one. */
  others: phrases.default([]),
  features: z
    .array(featureSchema)
    .min(1)
    .max(MOST_FEATURES)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'two share a name'),
});

export type Pack = z.output<typeof packSchema>;
export type Feature = Pack['features'][number];
export type FeatureClass = Feature['classes'][number];

export function wordingsOf(own: { name: string; phrases: string[]; terms: string[] }): string[] {
  return [own.name, ...own.phrases, ...own.terms];
}

/** Of two features with one name, the first stays. */
export function joinPacks(packs: readonly Pack[]): Pack {
  const all = packs.flatMap(({ features }) => features);
  return {
    formatVersion: PACK_VERSION,
    title: packs.map(({ title }) => title).join(', '),
    others: packs.flatMap(({ others }) => others),
    features: all.filter((own) => all.find(({ name }) => name === own.name) === own),
  };
}

/** A file may give `"like": "er"` in place of what a feature shares with an earlier one. */
const fileSchema = z.looseObject({
  formatVersion: z.number(),
  features: z.array(z.looseObject({ name: z.unknown(), like: z.string().optional() })),
});

/** @param source The pack's file, for messages. */
export function parsePack(json: unknown, source: string): Pack {
  const file = fileSchema.safeParse(json).data;
  if (!file) {
    throw new UserError(
      `${source} is not a pack; give JSON with "formatVersion": ${PACK_VERSION} and a list of "features".`,
    );
  }
  if (file.formatVersion > PACK_VERSION) {
    throw new UserError(`${source} is for a newer Bedside; update Bedside to use it.`);
  }
  if (file.features.length > MOST_FEATURES) {
    throw new UserError(
      `${source} has over ${MOST_FEATURES} features; split it into several packs.`,
    );
  }
  const features: Record<string, unknown>[] = [];
  for (const { like, ...own } of file.features) {
    const model = features.find(({ name }) => name === like);
    if (like !== undefined && !model) {
      throw new UserError(`${source} has no feature "${like}" before the one that is like it.`);
    }
    features.push({ classes: model?.classes, number: model?.number, ...own });
  }
  const result = packSchema.safeParse({ ...file, features });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const [, index, ...rest] = path;
  const place =
    path[0] === 'features' && typeof index === 'number'
      ? [nameOf(features[index], index), rest.join('.')].filter(Boolean).join(' at ')
      : path.join('.') || 'the pack';
  throw new UserError(`In ${source}, ${place} is not valid (${message}).`);
}

function nameOf({ name }: Record<string, unknown>, index: number): string {
  return typeof name === 'string' ? `the feature "${name}"` : `feature ${index + 1}`;
}
