/** The project worker's side of Results: it sets a run's findings beside the project's notes. */
import { labelsOf, type Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { sameLabels, toAnswers, type Answer } from '../../review/answers.ts';
import { calibrate, type Calibration } from '../../review/calibration.ts';
import { readCurve, type Outlook } from '../../review/curve.ts';
import { findFacets } from '../../review/facets.ts';
import { partition, scoreGroups, type Group } from '../../review/groups.ts';
import { countAnswers, savedCounts, sameCounts, type Counts } from '../../review/mix-ups.ts';
import { pair, type Paired } from '../../review/paired.ts';
import { findSuspects, type Decision, type Suspect } from '../../review/suspects.ts';
import { findingsOf, isRunOf } from '../../store/findings.ts';
import { CLASS_TASKS, type ClassTask, type CurvePoint } from '../../tasks/classify/types.ts';
import type { Findings, ModelSummary } from '../../tasks/types.ts';
import { markingOf } from '../project/marking.ts';
import type { Note, OpenProject } from '../project/open-project.ts';
import { casesOf } from '../triage/service/cases.ts';

/** With what a list shows of its note. */
export type Listed<T> = T & { readonly name: string; readonly text: string };

/** What was found on a run's test notes, or why nothing could be. */
export type OnTest<T> = { value: T; relabelled: boolean } | 'no-findings' | 'unlabelled';

export interface Suspects {
  /** The most disputed, including any already decided. */
  readonly suspects: readonly Listed<Suspect>[];
  readonly total: number;
  /** How many notes were looked at. */
  readonly checked: number;
}

interface Reviewed {
  readonly summary: ModelSummary<ClassTask>;
  readonly findings: Findings<ClassTask>;
}

/** More than anyone checks before training again. */
const MOST_SUSPECTS = 1000;
const OPENING = 120;

export class ReviewService {
  /** Findings never change and can be millions of numbers, and the overview asks four times. */
  private last?: { run: string; findings: Promise<Findings<ClassTask> | undefined> };

  constructor(private readonly project: () => OpenProject) {}

  async errors(run: string): Promise<OnTest<{ counts: Counts; answers: Listed<Answer>[] }>> {
    const cases =
      (await this.read(run))?.summary.task === 'triage' && (await casesOf(this.project()));
    return this.onTest(run, (answers, notes, summary) => ({
      counts: countAnswers(answers, summary),
      answers: withNotes(answers, cases ? cases.byNumber() : notes).sort((a, b) => b.sure - a.sure),
    }));
  }

  calibration(run: string): Promise<OnTest<Calibration>> {
    return this.onTest(run, (answers, _, summary) => calibrate(answers, summary));
  }

  /** Those that part this run's test notes into at least two groups. */
  facets(run: string): Promise<OnTest<{ key: number; name: string }[]>> {
    return this.onTest(run, (answers, notes) =>
      findFacets(notes).flatMap((facet, key) =>
        partition(answers, notes, facet).length > 1 ? { key, name: facet.name } : [],
      ),
    );
  }

  async groups(run: string, key: number): Promise<Group[]> {
    const notes = await this.project().notes();
    return scoreGroups(partition((await this.answers(run)) ?? [], notes, findFacets(notes)[key]));
  }

  async curve(
    run: string,
  ): Promise<{ points: readonly CurvePoint[]; outlook?: Outlook } | undefined> {
    const points = (await this.read(run))?.findings.curve;
    return points && { points, outlook: readCurve(points) };
  }

  /** How a run of any task read each test note. Undefined for a model that was trained elsewhere. */
  async readings(run: string): Promise<Listed<{ id: string; position: number }>[] | undefined> {
    const findings = await this.project().shelf.get('findings', run);
    const readings = findings?.test.map((reading) => ({
      ...reading,
      position: Number(reading.id),
    }));
    return readings && withNotes(readings, await this.project().notes());
  }

  /** Undefined if either run has no findings. */
  async compare(first: string, second: string): Promise<Paired | undefined> {
    const [ours, theirs] = [await this.answers(first), await this.answers(second)];
    return ours && theirs && pair(ours, theirs);
  }

  async suspects(run: string): Promise<Suspects | undefined> {
    const reviewed = await this.read(run);
    if (!reviewed) return undefined;
    const readings = reviewed.findings.crossValidated;
    const notes = await this.project().notes();
    const decisions = (await this.project().shelf.all('decisions')).map(([, decision]) => decision);
    const all = findSuspects({ run, model: reviewed.summary, readings, notes, decisions });
    const suspects = withNotes(all.slice(0, MOST_SUSPECTS), notes);
    return { suspects, total: all.length, checked: readings.length };
  }

  /** The decision is written first: without its change of label, it simply does not stand. */
  async decide(decision: Decision): Promise<void> {
    const { position, before, after } = decision;
    const note = await this.expect(position, before);
    await this.project().shelf.write([{ kind: 'decisions', key: position, value: decision }]);
    await this.relabel(note, after);
  }

  async undo(position: number): Promise<void> {
    const { shelf } = this.project();
    const decision = await shelf.get('decisions', position);
    if (!decision) return;
    await this.relabel(await this.expect(position, decision.after), decision.before);
    await shelf.write([{ kind: 'decisions', key: position }]);
  }

  private async expect(position: number, labels: readonly string[]): Promise<Note> {
    const note = (await this.project().notes())[position];
    if (note.test) throw new UserError('A test note cannot take its label from the model.');
    const now = labelsOf(note);
    if (now && sameLabels(now, labels)) return note;
    throw new UserError('That note’s label has changed since this list was made; reload the page.');
  }

  private async relabel(note: Note, labels: readonly string[]): Promise<void> {
    if (sameLabels(labelsOf(note) ?? [], labels)) return;
    const isSingle = !note.labels && labels.length === 1;
    const change = isSingle ? { label: labels[0] } : { label: undefined, labels: [...labels] };
    await this.project().mark([
      { position: note.position, marking: { ...markingOf(note), ...change } },
    ]);
  }

  private async onTest<T>(
    run: string,
    analyse: (answers: Answer[], notes: readonly Note[], summary: ModelSummary) => T,
  ): Promise<OnTest<T>> {
    const reviewed = await this.read(run);
    if (!reviewed) return 'no-findings';
    const { summary } = reviewed;
    const notes = await this.project().notes();
    const answers = (await this.answers(run)) ?? [];
    const scores = summary.report.scores?.model;
    if (!scores || answers.length === 0) return 'unlabelled';
    const relabelled = !sameCounts(countAnswers(answers, summary), savedCounts(scores));
    return { value: analyse(answers, notes, summary), relabelled };
  }

  private async answers(run: string): Promise<Answer[] | undefined> {
    const reviewed = await this.read(run);
    if (!reviewed) return undefined;
    const { findings, summary } = reviewed;
    const project = this.project();
    const known =
      summary.task === 'triage' ? (await casesOf(project)).byNumber() : await project.notes();
    return toAnswers(findings.test, known, summary);
  }

  private async read(run: string): Promise<Reviewed | undefined> {
    const { shelf } = this.project();
    const saved = await shelf.get('runs', run);
    if (!saved || !isRunOf(saved, ...CLASS_TASKS)) return undefined;
    if (this.last?.run !== run)
      this.last = { run, findings: findingsOf(shelf, run, ...CLASS_TASKS) };
    const findings = await this.last.findings;
    return findings && { summary: saved.summary, findings };
  }
}

function withNotes<T extends { position: number }>(
  items: readonly T[],
  notes: readonly Document[],
): Listed<T>[] {
  return items.map((item) => {
    const { id, text } = notes[item.position];
    return { ...item, name: id, text: text.slice(0, OPENING) };
  });
}
