/** Gives a span its concept in a lexicon: by its words if they are a term, and else by embedding. */
import { collapseSpaces } from '../../data/words.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import type { Concept } from '../../lexicon/types.ts';
import { batches } from '../../model/batches.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { embedTexts, toUnitLength } from '../../model/embeddings.ts';
import { dot } from '../../train/logistic-math.ts';
import type { Job } from '../job.ts';
import { Shortlist } from './shortlist.ts';
import type { Link } from './types.ts';

/** Up to this many terms, a span is compared with every one. */
const SMALL_LEXICON = 2000;
const SHORTLISTED = 8;
/** Of vectors, and of links. It keeps memory constant over a stream of notes. */
const MOST_REMEMBERED = 50_000;
/** Mentions whose phrases and candidates are embedded together, since a few alone do not fill a pass. */
const GROUP = 512;
/** The embedding of a few letters says nothing of what they stand for. */
const IS_WORDED = /\p{L}{5}|\p{Ll}{4}|\p{Lo}/u;

/** Some encoders put all phrases close together. Less the mean of these, one threshold suits any. */
const ASSORTED =
  'fever,hip replacement,aspirin,blood test,depression,kidney stones,chest X-ray,insulin,rash,physiotherapy,lung cancer,biopsy,penicillin,high blood pressure,left arm,smoking'.split(
    ',',
  );

interface Phrase {
  readonly text: string;
}

interface Term extends Phrase {
  readonly concept: Concept;
}

export interface Mention extends Phrase {
  readonly label: string;
}

interface Search {
  readonly phrase: Mention;
  readonly candidates: readonly Term[];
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

  /** For each mention, its link if it has one. */
  async link(mentions: readonly Mention[], job: Job): Promise<(Link | undefined)[]> {
    const links: (Link | undefined)[] = [];
    for (const group of batches(mentions, () => 1, GROUP)) {
      for (const memory of [this.links, this.vectors]) {
        if (memory.size > MOST_REMEMBERED) memory.clear();
      }
      const phrases = group.map(({ text, label }) => ({ text: collapseSpaces(text), label }));
      await this.remember(phrases, job);
      links.push(...phrases.map((phrase) => this.links.get(keyOf(phrase))));
    }
    return links;
  }

  private async remember(phrases: readonly Mention[], job: Job): Promise<void> {
    const inexact = new Map<string, Search>();
    for (const phrase of phrases) {
      const key = keyOf(phrase);
      if (this.links.has(key) || inexact.has(key)) continue;
      const exact = this.lexicon.lookup(phrase.text);
      if (exact) this.links.set(key, { code: exact.code, term: exact.name, linkScore: 1 });
      else if (this.checkpoint && IS_WORDED.test(phrase.text)) {
        inexact.set(key, { phrase, candidates: this.candidates(phrase) });
        await job.advance();
      }
    }
    if (!this.checkpoint || inexact.size === 0) return;
    const wanted = new Set<Phrase>();
    for (const { phrase, candidates } of inexact.values()) {
      for (const each of [phrase, ...candidates]) wanted.add(each);
    }
    await this.embed(this.checkpoint, [...wanted], job);
    for (const [key, search] of inexact) {
      this.links.set(key, this.nearest(search));
      await job.advance();
    }
  }

  private nearest({ phrase, candidates }: Search): Link | undefined {
    const own = this.vectorOf(phrase);
    const scores = candidates.map((term) => dot(own, this.vectorOf(term)));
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

  private async embed(checkpoint: Checkpoint, phrases: readonly Phrase[], job: Job): Promise<void> {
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
  }

  private vectorOf({ text }: Phrase): Float32Array {
    return this.vectors.get(text.toLowerCase()) as Float32Array;
  }
}

function keyOf({ label, text }: Mention): string {
  return `${label}\n${text}`;
}
