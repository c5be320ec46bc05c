/** A concept model as its callers see it: spans with their context and codes, and scores. */
import { addContext } from '../../context/context.ts';
import { parseCues, type Cues } from '../../context/cues.ts';
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { listNames } from '../../data/words.ts';
import { NotesError, UserError } from '../../errors.ts';
import type { DataFile } from '../../data/table.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import { starterConcepts } from '../../lexicon/starter.ts';
import { loadLexicon, readSettingsFile } from '../../lexicon/read.ts';
import { scoreSpans, type SpanScores } from '../../train/span-scores.ts';
import type { Job } from '../job.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import type { Dictionary } from './dictionary.ts';
import { Linker } from './linking.ts';
import type { ConceptOptions } from './options.ts';
import { readSignature, readSpans, type Reader } from './reading.ts';
import { renamed, reportedAs } from './spans.ts';
import type { ConceptPrediction, ConceptTypes, ScoredSpan } from './types.ts';

/** The baseline has only a dictionary, and a checkpoint that runs as it is only a reader. */
export interface Parts {
  readonly labels: readonly string[];
  readonly reader?: Reader;

  readonly dictionary?: Dictionary;
  /** With the rare phrases too. Only the run that made the model has it, to be scored beside. */
  readonly whole?: Dictionary;
  /** The reader's files. */
  save?(): Promise<ModelFiles>;
  dispose?(): void;
}

export class Extractor implements Predictor<ConceptTypes> {
  private constructor(
    private readonly parts: Parts,
    private readonly options: ConceptOptions,
    private readonly cues: Cues | undefined,
    private readonly linker: Linker | undefined,
  ) {}

  /** For a run, which scores and saves it and so needs no lexicon or cues. */
  static plain(parts: Parts, options: ConceptOptions): Extractor {
    return new Extractor(parts, options, undefined, undefined);
  }

  /** Takes over the parts, and frees them if a file cannot be read. */
  static async open(parts: Parts, options: ConceptOptions): Promise<Extractor> {
    try {
      if (!parts.labels.some((label) => reportedAs(label, options))) {
        throw new UserError(
          "The label map and the labels to keep leave none of the model's types; its README.md lists them.",
        );
      }
      const { lexicon = [], linkThreshold } = options;
      const cues =
        options.cues && parseCues(await readSettingsFile(options.cues), options.cues.name);
      const checkpoint = parts.reader?.encoder.checkpoint;
      const linker =
        lexicon.length > 0
          ? new Linker(await openLexicon(lexicon), checkpoint, linkThreshold)
          : undefined;
      return new Extractor(parts, options, cues, linker);
    } catch (error) {
      parts.dispose?.();
      throw error;
    }
  }

  async predict(documents: readonly Document[], job: Job): Promise<ConceptPrediction[]> {
    const found = await this.find(documents, job);
    const marked = documents.map(({ text }, i) => {
      const points = new CodePoints(text);
      const quoted = found[i].map(({ start, end, label, score }) => {
        return { start, end, text: points.slice(start, end), label, score };
      });
      return addContext(text, quoted, this.cues);
    });
    const links = await this.linker?.link(marked.flat(), job);
    let next = 0;
    return documents.map(({ id }, i) => ({
      id,
      spans: marked[i].map((span) => ({ ...span, ...links?.[next++] })),
    }));
  }

  async evaluate(documents: readonly Document[], job: Job): Promise<Scored<ConceptTypes>> {
    const { labels, dictionary, whole } = this.parts;
    const reported = labels.flatMap((label) => reportedAs(label, this.options) ?? []);
    // A run's own few test notes may have none of its types by chance.
    if (!whole) checkTypes(documents, reported, this.options);
    const found = await this.find(documents, job);
    const readings = documents.map(({ id, spans = [] }, i) => ({
      id,
      truth: renamed(spans, this.options).map(({ start, end, label }) => ({ start, end, label })),
      predicted: found[i],
    }));
    const score = (all: readonly ScoredSpan[][]): SpanScores =>
      scoreSpans(
        documents.map(({ patient }, i) => ({ ...readings[i], predicted: all[i], patient })),
        reported,
      );
    const rival = whole ?? dictionary;
    const beside = rival && {
      baseline: score(documents.map(({ text }) => this.kept(rival.find(text)))),
      dictionary: whole ? ('whole' as const) : ('saved' as const),
    };
    return { scores: { model: score(found), ...beside }, readings };
  }

  async signature(text: string): Promise<number[]> {
    const { reader, dictionary } = this.parts;
    const scores = dictionary?.entries.map(({ score }) => score) ?? [];
    const sum = scores.reduce((total, score) => total + score, 0);
    return [Math.log1p(sum), ...(reader ? await readSignature(reader, text) : [])];
  }

  async save(): Promise<ModelFiles> {
    return { ...this.parts.dictionary?.save(), ...(await this.parts.save?.()) };
  }

  dispose(): void {
    this.parts.dispose?.();
  }

  private async find(documents: readonly Document[], job: Job): Promise<ScoredSpan[][]> {
    const { reader, dictionary } = this.parts;
    const texts = documents.map(({ text }) => text);
    if (reader) return (await readSpans(reader, texts, job)).map((spans) => this.kept(spans));
    const { threshold = 0 } = this.options;
    const found: ScoredSpan[][] = [];
    for (const text of texts) {
      found.push(this.kept(dictionary?.find(text) ?? []).filter(({ score }) => score >= threshold));
      await job.advance(text.length);
    }
    return found;
  }

  private kept(spans: readonly ScoredSpan[]): ScoredSpan[] {
    return spans.flatMap((span) => {
      const label = reportedAs(span.label, this.options);
      return label ? [{ ...span, label }] : [];
    });
  }
}

/** A term that both have goes to the user's own lexicon. */
async function openLexicon(given: readonly ('starter' | DataFile)[]): Promise<Lexicon> {
  const files = given.filter((each) => each !== 'starter');
  const lexicon = await loadLexicon(files);
  if (files.length > 0 && given.includes('starter')) {
    for (const concept of await starterConcepts()) lexicon.add(concept);
  }
  return lexicon;
}

/** Refuses notes whose spans are all of other types, since their score of 0 would say nothing. */
function checkTypes(
  documents: readonly Document[],
  reported: readonly string[],
  options: ConceptOptions,
): void {
  const spans = documents.flatMap((document) => document.spans ?? []);
  if (spans.length === 0) return;
  if (renamed(spans, options).some(({ label }) => reported.includes(label))) return;
  throw new NotesError(
    (inFile) =>
      `No span${inFile} has one of the model's types (${listNames(reported)}); give a label map that renames them.`,
  );
}
