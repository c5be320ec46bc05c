/** The project worker's side of a concepts run on Results and Use. */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Range } from '../../../data/annotations/types.ts';
import type { DataFile } from '../../../data/table.ts';
import type { Lexicon } from '../../../lexicon/lexicon.ts';
import { snapshotOf } from '../../../lexicon/snapshot.ts';
import { findingsOf } from '../../../store/findings.ts';
import type { LabelScores } from '../../../train/metrics.ts';
import { scoreSpans } from '../../../train/span-scores.ts';
import { opening } from '../../project/catalogue.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { typesIn } from '../service/progress.ts';
import { lexicons, settingsIn, summariesIn } from '../service/lexicons.ts';
import { errorsOf, type SpanError } from './errors.ts';

export interface ListedError extends SpanError {
  /** Those of its note. */
  readonly position: number;
  readonly name: string;
  /** The words of the span, and of the one that was marked instead. */
  readonly words: string;
  readonly wordsInstead?: string;
}

/** Options for a model, and a string that is the same only for the same ones. */
export interface ProjectFiles {
  readonly changes: Record<string, unknown>;
  readonly identity: string;
}

export class ConceptModelService {
  private readonly snapshots = new WeakMap<Lexicon, DataFile>();

  constructor(private readonly project: () => OpenProject) {}

  /** Errors that recur come first. Undefined for a model that was trained elsewhere. */
  async errors(run: string): Promise<ListedError[] | undefined> {
    const findings = await findingsOf(this.project().shelf, run, 'concepts');
    if (!findings) return undefined;
    const notes = await this.project().notes();
    const alike = new Map<string, ListedError[]>();
    for (const reading of findings.test) {
      const { position, id: name, text } = notes[Number(reading.id)];
      const points = new CodePoints(text);
      const quote = ({ start, end }: Range): string => opening(points.slice(start, end));
      for (const error of errorsOf(reading).errors) {
        const [words, wordsInstead] = [quote(error), error.instead && quote(error.instead)];
        const key = JSON.stringify([error.kind, error.label, words.toLowerCase()]);
        if (!alike.has(key)) alike.set(key, []);
        alike.get(key)?.push({ ...error, position, name, words, wordsInstead });
      }
    }
    return [...alike.values()].sort((a, b) => b.length - a.length).flat();
  }

  /** A saved model has only strict scores for each type. Undefined for one trained elsewhere. */
  async overlapByType(run: string): Promise<Map<string, LabelScores> | undefined> {
    const findings = await findingsOf(this.project().shelf, run, 'concepts');
    if (!findings) return undefined;
    const notes = await this.project().notes();
    const types = typesIn(
      findings.test.map(({ truth, predicted }) => ({ spans: [...truth, ...predicted] })),
    );
    const scoresOf = (type: string): LabelScores =>
      scoreSpans(
        findings.test.map(({ id, truth, predicted }) => ({
          truth: truth.filter(({ label }) => label === type),
          predicted: predicted.filter(({ label }) => label === type),
          patient: notes[Number(id)].patient,
        })),
      ).overlap;
    return new Map(types.map((type) => [type, scoresOf(type)]));
  }

  /** The project's lexicons and cues, so that a model gives the codes and flags of the Concepts screen. */
  async files(): Promise<ProjectFiles> {
    const project = this.project();
    const { starter, cues } = await settingsIn(project.shelf);
    const ids = (await summariesIn(project.shelf)).map(({ id }) => id);
    const lexicon = await lexicons.of(project);
    const file = this.snapshots.get(lexicon) ?? snapshotOf(lexicon.concepts());
    this.snapshots.set(lexicon, file);
    return {
      changes: {
        lexicon: lexicon.size.concepts > 0 ? [file] : undefined,
        cues: cues === undefined ? undefined : { name: 'The cues', blob: new Blob([cues]) },
      },
      identity: JSON.stringify([starter, ids, cues]),
    };
  }
}
