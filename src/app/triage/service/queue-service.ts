/** The project worker's side of the Triage screen: the queue, the model's answers and the verdicts. */
import type { History } from '../../../data/history.ts';
import type { TableFormat } from '../../../data/write.ts';
import { needsReview } from '../../../referrals/answers.ts';
import { isUsable } from '../../../referrals/caseload.ts';
import { instantOf } from '../../../referrals/when.ts';
import { LIST_PAGE, type Suggestion, type Verdict } from '../../../store/records.ts';
import type { ClassPrediction } from '../../../tasks/classify/types.ts';
import { characters } from '../../../tasks/job.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { tableBlob } from '../../project/write-notes.ts';
import type { Jobs } from '../../worker/jobs.ts';
import { casesOf, type Cases, type ProjectCase } from './cases.ts';
import { verdictRow } from './verdict-row.ts';

export type Queue = 'waiting' | 'decided' | 'test';

export type Tally = Record<Queue, number> & {
  /** Of those waiting: how many have notes but no answer, and how many need review. */
  readonly unanswered: number;
  readonly review: number;
};

export interface QueueRow {
  readonly number: number;
  /** The patient, or else the case's id. */
  readonly name: string;
  readonly referred: string;
  readonly hasNotes: boolean;
  readonly bounced: boolean;
  readonly suggested?: { readonly team: string; readonly probability: number };
  readonly review: boolean;
  readonly verdict?: Verdict;
}

export interface OpenCase extends ProjectCase {
  readonly number: number;
  readonly verdict?: Verdict;
}

/** Small enough that the case which the user opens meanwhile does not wait long for its turn. */
const PIECE = { cases: 8, characters: 20_000 };
/** A run's answers are stored as one record, which is written again once this share of them is new. */
const UNSTORED_SHARE = 1 / 16;

function isUnanswered({ hasNotes, suggested }: QueueRow): boolean {
  return hasNotes && !suggested;
}

export class QueueService {
  private verdicts?: Promise<Map<number, Verdict>>;
  private readonly suggestions = new Map<string, Promise<Map<number, Suggestion>>>();
  /** By run, how many answers have come since the last were stored. */
  private readonly unstored = new Map<string, number>();
  /** Those that a run had yet to answer when the queue was last gone through, the next at the end. */
  private backlog?: { run: string; cases: Cases; numbers: number[] };

  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  async tally(run: string): Promise<Tally> {
    const { lists, rowOf } = await this.view(run);
    const waiting = lists.waiting.map(rowOf);
    return {
      waiting: waiting.length,
      decided: lists.decided.length,
      test: lists.test.length,
      unanswered: waiting.filter(isUnanswered).length,
      review: waiting.filter(({ review }) => review).length,
    };
  }

  async rows(run: string, queue: Queue, start: number): Promise<QueueRow[]> {
    const { lists, rowOf } = await this.view(run);
    return lists[queue].slice(start, start + LIST_PAGE).map(rowOf);
  }

  /** -1 if it is not in that queue. */
  async placeOf(run: string, queue: Queue, number: number): Promise<number> {
    return (await this.view(run)).lists[queue].indexOf(number);
  }

  async open(number: number): Promise<OpenCase> {
    const verdict = (await this.allVerdicts()).get(number);
    return { ...(await casesOf(this.project())).at(number), number, verdict };
  }

  async history(number: number): Promise<History> {
    return (await casesOf(this.project())).history(number);
  }

  /** The next few that wait for this run's answer. They are not given again while others are left. */
  async pending(run: string): Promise<History[]> {
    const cases = await casesOf(this.project());
    let { backlog } = this;
    if (backlog?.run !== run || backlog.cases !== cases || backlog.numbers.length === 0) {
      const { lists, rowOf } = await this.view(run);
      const numbers = lists.waiting.filter((number) => isUnanswered(rowOf(number))).reverse();
      this.backlog = backlog = { run, cases, numbers };
    }
    const piece: History[] = [];
    while (piece.length < PIECE.cases && characters(piece) < PIECE.characters) {
      const number = backlog.numbers.pop();
      if (number === undefined) break;
      piece.push(cases.history(number));
    }
    return piece;
  }

  async record(run: string, predictions: readonly ClassPrediction[]): Promise<void> {
    const cases = await casesOf(this.project());
    const suggestions = await this.suggestionsOf(run);
    for (const { id, label, scores, review, unfamiliar, plausible } of predictions) {
      const size = characters(cases.at(+id).notes);
      suggestions.set(+id, { id, label, scores, review, unfamiliar, plausible, characters: size });
    }
    const unstored = (this.unstored.get(run) ?? 0) + predictions.length;
    const canWait = this.backlog?.numbers.length && unstored < UNSTORED_SHARE * suggestions.size;
    this.unstored.set(run, canWait ? unstored : 0);
    if (canWait) return;
    // They can be worked out again, so a full disk must not keep them from the screen.
    await this.project()
      .shelf.write([{ kind: 'suggestions', key: run, value: new Map(suggestions) }])
      .catch(() => {});
  }

  /** Without a verdict, takes back the one that it had. */
  async decide(number: number, verdict?: Verdict): Promise<void> {
    const verdicts = await this.allVerdicts();
    const change = { kind: 'verdicts', key: number } as const;
    await this.project().shelf.write(
      [verdict ? { ...change, value: verdict } : change],
      'this decision',
    );
    if (verdict) verdicts.set(number, verdict);
    else verdicts.delete(number);
  }

  /** A row for each decision, in the order in which they were made. */
  download(format: TableFormat): Promise<Blob> {
    return this.jobs.run(async () => {
      const cases = await casesOf(this.project());
      const made = [...(await this.allVerdicts())].sort(([, a], [, b]) => a.time - b.time);
      const rows = made.map(([number, verdict]) => verdictRow(cases.at(number), verdict));
      return tableBlob(rows, format);
    });
  }

  private async view(run: string): Promise<{
    cases: Cases;
    lists: Record<Queue, number[]>;
    rowOf: (number: number) => QueueRow;
  }> {
    const cases = await casesOf(this.project());
    const verdicts = await this.allVerdicts();
    const suggestions = await this.suggestionsOf(run);
    const lists: Record<Queue, number[]> = { waiting: [], decided: [], test: [] };
    const since = new Map<number, number>();
    for (const number of cases.numbers()) {
      const own = cases.at(number);
      const isOpen =
        own.outcome === 'unassigned' ? !own.referral.discharged : own.outcome === 'recent';
      if (isUsable(own) && own.referral.test) lists.test.push(number);
      if (verdicts.has(number)) lists.decided.push(number);
      else if (isOpen) {
        lists.waiting.push(number);
        since.set(number, instantOf(own.referral.referred) || 0);
      }
    }
    lists.waiting.sort((a, b) => (since.get(a) ?? 0) - (since.get(b) ?? 0));
    lists.decided.sort((a, b) => (verdicts.get(b)?.time ?? 0) - (verdicts.get(a)?.time ?? 0));

    const rowOf = (number: number): QueueRow => {
      const { referral, notes, bounces } = cases.at(number);
      const kept = suggestions.get(number);
      const answer = kept?.characters === characters(notes) ? kept : undefined;
      return {
        number,
        name: referral.patient ?? referral.id,
        referred: referral.referred,
        hasNotes: notes.length > 0,
        bounced: bounces.length > 0,
        suggested: answer && { team: answer.label, probability: answer.scores[answer.label] },
        review: answer ? needsReview(answer, bounces) : notes.length === 0,
        verdict: verdicts.get(number),
      };
    };
    return { cases, lists, rowOf };
  }

  private allVerdicts(): Promise<Map<number, Verdict>> {
    const { shelf } = this.project();
    return (this.verdicts ??= shelf.all('verdicts').then((all) => new Map(all)));
  }

  private suggestionsOf(run: string): Promise<Map<number, Suggestion>> {
    const { shelf } = this.project();
    const own =
      this.suggestions.get(run) ?? shelf.get('suggestions', run).then((kept) => new Map(kept));
    this.suggestions.set(run, own);
    return own;
  }
}
