/** Gives a span its concept in a lexicon: by its words if they are a term, and else by embedding. */
import { collapseSpaces } from '../../data/words.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import type { Concept } from '../../lexicon/types.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { embedTexts, toUnitLength } from '../../model/embeddings.ts';
import type { Job } from '../job.ts';
import { Shortlist } from './shortlist.ts';
import type { Link } from './types.ts';

/** Up to this many terms, a span is compared with every one. */
const SMALL_LEXICON = 2000;
const SHORTLISTED = 8;
/** Of vectors, and of links. It keeps memory constant over a stream of notes. */
const MOST_REMEMBERED = 50_000;

/** Some encoders put all phrases close together. Less the mean of these, one threshold suits any. */
const ASSORTED =
  'fever,hip replacement,aspirin,blood test,depression,kidney stones,chest X-ray,insulin,rash,physiotherapy,lung cancer,biopsy,penicillin,high blood pressure,left arm,smoking'.split(
    ',',
  );

interface Term {
  readonly text: string;
  readonly concept: Concept;
}

export interface Mention {
  readonly text: string;
  readonly label: string;
}

export class Linker {
  private readonly terms: Term[] = [];
  private readonly categories = new Set<string>();
  private readonly vectors = new Map<string, Float32Array>();
  private readonly links = new Map<string, Link | undefined>();
  private shortlist: Shortlist | undefined;
  private centre: Float32Array | undefined;

  /** @param checkpoint It embeds without any adapter. With none, only exact matches are linked. */
  constructor(
    private readonly lexicon: Lexicon,
    private readonly checkpoint: Checkpoint | undefined,
    private readonly threshold: number,
  ) {
    for (const concept of lexicon.concepts()) {
      this.categories.add(concept.label);
      for (const text of concept.terms) this.terms.push({ text, concept });
    }
  }

  async link({ text, label }: Mention, job: Job): Promise<Link | undefined> {
    const phrase = collapseSpaces(text);
    const exact = this.lexicon.lookup(phrase);
    if (exact) return { code: exact.code, term: exact.name, linkScore: 1 };
    // The embedding of a few letters says nothing of what they stand for.
    if (!this.checkpoint || !/\p{L}{5}|\p{Ll}{4}|\p{Lo}/u.test(phrase)) return undefined;
    for (const memory of [this.links, this.vectors]) {
      if (memory.size > MOST_REMEMBERED) memory.clear();
    }
    const key = `${label}\n${phrase}`;
    if (!this.links.has(key)) {
      this.links.set(key, await this.nearest(this.checkpoint, { text: phrase, label }, job));
    }
    return this.links.get(key);
  }

  private async nearest(by: Checkpoint, mention: Mention, job: Job): Promise<Link | undefined> {
    const candidates = this.candidates(mention);
    const [own, ...others] = await this.embed(by, [mention, ...candidates], job);
    const scores = others.map((other) => own.reduce((sum, value, i) => sum + value * other[i], 0));
    const best = Math.max(...scores);
    if (best < this.threshold) return undefined;
    const { code, name } = candidates[scores.indexOf(best)].concept;
    return { code, term: name, linkScore: Math.min(best, 0.9999) };
  }

  /** Where the lexicon has the span's label as a category, only that category's terms. */
  private candidates({ text, label }: Mention): Term[] {
    const fits = ({ concept }: Term): boolean =>
      concept.label === label || !this.categories.has(label);
    if (this.terms.length <= SMALL_LEXICON) return this.terms.filter(fits);
    this.shortlist ??= new Shortlist(this.terms.map((term) => term.text));
    const ranked = this.shortlist.rank(text).map((i) => this.terms[i]);
    return ranked.filter(fits).slice(0, SHORTLISTED);
  }

  private async embed(
    checkpoint: Checkpoint,
    phrases: readonly { text: string }[],
    job: Job,
  ): Promise<Float32Array[]> {
    const embed = (texts: readonly string[]): Promise<Float32Array[]> =>
      embedTexts({ checkpoint }, texts, { onBatch: () => job.advance() });
    const centre = (this.centre ??= (await embed(ASSORTED)).reduce((sum, row) =>
      sum.map((value, i) => value + row[i]),
    ));
    const texts = phrases.map(({ text }) => text.toLowerCase());
    const missing = [...new Set(texts)].filter((text) => !this.vectors.has(text));
    (await embed(missing)).forEach((row, at) => {
      const centred = row.map((value, i) => value - centre[i] / ASSORTED.length);
      this.vectors.set(missing[at], toUnitLength(centred));
    });
    return texts.map((text) => this.vectors.get(text) as Float32Array);
  }
}
