/** Says what is marked in any note. A project has one until its lexicons or decisions change. */
import { addContext } from '../../../context/context.ts';
import { parseCues, type Cues } from '../../../context/cues.ts';
import type { Context } from '../../../context/flags.ts';
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Span } from '../../../data/annotations/types.ts';
import type { Lexicon, MatchOptions } from '../../../lexicon/lexicon.ts';
import { PhraseBank, type Marked, type PhraseDecision } from '../../../phrases/bank.ts';
import { withoutOverlaps } from '../../../tasks/concepts/spans.ts';
import type { Note, OpenProject } from '../../project/open-project.ts';
import { PerProject } from '../../project/per-project.ts';
import { settledContext, type Mention } from '../mention.ts';
import type { Reading } from './answers.ts';
import { corrected, corrections, UNCORRECTED, type Corrections } from './corrections.ts';
import { decisionsIn, putDecisions, type Decisions } from './decisions.ts';
import { lexicons, lexiconTypes, settingsIn } from './lexicons.ts';

export class Marker {
  /** The lexicons' types, and then those that only decisions give. */
  readonly labels: readonly string[];
  private readonly bank: PhraseBank;

  constructor(
    readonly lexicon: Lexicon,
    readonly options: MatchOptions & { cues?: Cues },
    readonly decisions: Decisions,
    types: readonly string[],
    private readonly corrections: ReadonlyMap<number, Corrections>,
  ) {
    const decided = [...decisions.values()].flatMap(({ label }) => label ?? []);
    this.labels = [...new Set([...types, ...decided.sort()])];
    this.bank = new PhraseBank(decisions.values());
  }

  correctionsOf({ position }: Note): Corrections {
    return this.corrections.get(position) ?? UNCORRECTED;
  }

  /** The lexicon's marks, or a model's with those that join them, and the decisions on phrases. */
  marks(text: string, reading?: Reading): Span[] {
    const match = (part: string): (Span & Marked)[] =>
      this.lexicon.match(part, this.options).map((each) => ({ ...each, term: each.name }));
    const find = (part: string): (Span & Marked)[] => {
      if (!reading) return match(part);
      const { spans, joined } = reading;
      const own =
        part === text ? this.coded(text, spans).map((span) => ({ ...span, score: 1 })) : [];
      const others =
        joined.length > 0 ? match(part).filter(({ label }) => joined.includes(label)) : [];
      // Of two that overlap the longer stays, and of two alike the lexicon's.
      const length = ({ start, end }: Span): number => end - start;
      return withoutOverlaps([...others, ...own].sort((a, b) => length(b) - length(a)));
    };
    return this.bank.mark(text, find).map(({ start, end, label, code, term }: Span) => ({
      ...{ start, end, label },
      ...(code && { code }),
      ...(term && { term }),
    }));
  }

  /** A checked note's own spans; else the marks with the user's corrections. In order. */
  spansOf(note: Note, reading?: Reading): Mention[] {
    const spans = note.spans
      ? this.coded(note.text, note.spans)
      : corrected(this.marks(note.text, reading), this.correctionsOf(note));
    return this.withContext(note.text, spans).sort((a, b) => a.start - b.start);
  }

  /** Flags that the user has settled stand, and the project's cues give the others. */
  withContext<S extends Span>(text: string, spans: readonly S[]): (S & Context)[] {
    return addContext(text, spans, this.options.cues).map((span) =>
      span.attributes ? { ...span, ...settledContext(span) } : span,
    );
  }

  /** A span with no code takes that of the concept, of its own type, that its words name. */
  coded(text: string, spans: readonly Span[]): Span[] {
    const points = new CodePoints(text);
    return spans.map((span) => {
      if (span.code) return span;
      const concept = this.lexicon.lookup(points.slice(span.start, span.end));
      if (concept?.label !== span.label) return span;
      return { ...span, code: concept.code, term: concept.name };
    });
  }
}

export const markers = new PerProject(async (project) => {
  const { shelf } = project;
  const { approximate, cues } = await settingsIn(shelf);
  return new Marker(
    await lexicons.of(project),
    { approximate, cues: cues === undefined ? undefined : parseCues(cues, 'the cues') },
    await decisionsIn(shelf),
    await lexiconTypes(shelf),
    await corrections.of(project),
  );
});

export function markerOf(project: OpenProject): Promise<Marker> {
  return markers.of(project);
}

/** @param forgotten phrases that become undecided */
export function decide(
  project: OpenProject,
  made: readonly PhraseDecision[],
  forgotten: readonly string[] = [],
): Promise<void> {
  return project.inTurn(async () => {
    const change = putDecisions(await decisionsIn(project.shelf), made, forgotten);
    await project.shelf.write([change], 'this decision');
    markers.forget(project);
  });
}
