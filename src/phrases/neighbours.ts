/** One encoder's vectors of phrases, and for any of them the nearest phrase in a bank. */
import { dot } from '../train/logistic-math.ts';

export interface Wording {
  readonly key: string;
  readonly text: string;
  /** What the notes say that an abbreviation stands for. The encoder reads this in its place. */
  readonly meaning?: string;
}

export interface Labelled extends Wording {
  /** Null for a phrase that is not a concept. */
  readonly label: string | null;
}

export type Reference = Labelled & { readonly label: string };

export function referencesOf(phrases: readonly Labelled[]): Reference[] {
  return phrases.filter((phrase): phrase is Reference => phrase.label !== null);
}

export interface Neighbour {
  readonly text: string;
  readonly label: string;
  /** The cosine. */
  readonly similarity: number;
}

export function readingOf({ text, meaning }: Wording): string {
  return meaning ?? text;
}

interface Search {
  /** How far into the arrivals it has looked. */
  seen: number;
  key?: string;
  similarity: number;
}

/** Searches carry on from where they were, so a decision costs one comparison for each phrase. */
export class Neighbours {
  private readonly vectors = new Map<string, Float32Array>();
  private bank = new Map<string, Reference>();
  /** Keys, each time that one joined the bank. */
  private readonly arrivals: string[] = [];
  private readonly searches = new Map<string, Search>();

  /** @param embed Gives unit vectors. */
  constructor(private readonly embed: (texts: string[]) => Promise<Float32Array[]>) {}

  /** Embeds those that have no vector yet. The other methods need that done. */
  async read(phrases: readonly Wording[]): Promise<void> {
    const missing = [...new Set(phrases.map(readingOf))].filter((text) => !this.vectors.has(text));
    if (missing.length === 0) return;
    (await this.embed(missing)).forEach((vector, i) => this.vectors.set(missing[i], vector));
  }

  vectorOf(phrase: Wording): Float32Array {
    const vector = this.vectors.get(readingOf(phrase));
    if (!vector) throw new RangeError('A phrase has not been read.');
    return vector;
  }

  useBank(references: readonly Reference[]): void {
    for (const { key } of references) if (!this.bank.has(key)) this.arrivals.push(key);
    this.bank = new Map(references.map((reference) => [reference.key, reference]));
  }

  /** Never the phrase itself. */
  nearest(phrase: Wording): Neighbour | undefined {
    let search = this.searches.get(phrase.key);
    if (search?.key === undefined || !this.bank.has(search.key)) {
      this.searches.set(phrase.key, (search = { seen: 0, similarity: -Infinity }));
    }
    const vector = this.vectorOf(phrase);
    for (; search.seen < this.arrivals.length; search.seen++) {
      const other = this.bank.get(this.arrivals[search.seen]);
      if (!other || other.key === phrase.key) continue;
      const similarity = Math.min(1, dot(vector, this.vectorOf(other)));
      if (similarity > search.similarity) Object.assign(search, { key: other.key, similarity });
    }
    const best = search.key === undefined ? undefined : this.bank.get(search.key);
    return best && { text: best.text, label: best.label, similarity: search.similarity };
  }
}
