/** A case beside those that its model learned from. Their embeddings never leave the project. */
import { layOut, nearest } from '../../../analysis/map.ts';
import { findingsOf } from '../../../store/findings.ts';
import type { PastCase, Shortcut } from '../../../tasks/classify/types.ts';
import { opening } from '../../project/catalogue.ts';
import type { OpenProject } from '../../project/open-project.ts';
import { pacer, type Jobs } from '../../worker/jobs.ts';
import type { Report } from '../../worker/protocol.ts';
import { casesOf } from './cases.ts';

export interface Neighbour {
  /** Among the run's past cases, and so on its map. */
  readonly index: number;
  readonly number: number;
  readonly name: string;
  readonly team: string;
  /** Of its newest note. */
  readonly opening: string;
  readonly similarity: number;
}

export interface CaseMap {
  /** x and y in turn. */
  readonly points: Float32Array;
  /** For each point: its case number, and its team. */
  readonly numbers: Int32Array;
  readonly teams: readonly string[];
}

const NEIGHBOURS = 5;

export class SimilarService {
  private last?: { run: string; past: Promise<readonly PastCase[]> };

  constructor(
    private readonly project: () => OpenProject,
    private readonly jobs: Jobs,
  ) {}

  /** None for a model that was trained elsewhere. A case is not its own neighbour. */
  async neighbours(run: string, own: number, embedding: readonly number[]): Promise<Neighbour[]> {
    const past = await this.past(run);
    const cases = await casesOf(this.project());
    const vectors = past.map((each) => each.embedding);
    return nearest(embedding, vectors, NEIGHBOURS + 1)
      .filter(({ index }) => +past[index].id !== own)
      .slice(0, NEIGHBOURS)
      .map(({ index, similarity }) => {
        const { id, label: team } = past[index];
        const { referral, notes } = cases.at(+id);
        const name = referral.patient ?? referral.id;
        return {
          index,
          number: +id,
          name,
          team,
          similarity,
          opening: opening(notes[0]?.text ?? ''),
        };
      });
  }

  /** It is laid out once for a run, and kept. */
  map(run: string, report?: Report): Promise<CaseMap> {
    return this.jobs.run(async (monitor) => {
      const { shelf } = this.project();
      const past = await this.past(run);
      let points = await shelf.get('maps', run);
      if (!points) {
        const pace = pacer(monitor);
        const vectors = past.map((each) => each.embedding);
        points = await layOut(vectors, () => pace({ stage: 'mapping' }));
        await shelf.write([{ kind: 'maps', key: run, value: points }]).catch(() => {});
      }
      const numbers = Int32Array.from(past, ({ id }) => +id);
      return { points, numbers, teams: past.map(({ label }) => label) };
    }, report);
  }

  /** Undefined for a model that was trained elsewhere. */
  async shortcuts(run: string): Promise<readonly Shortcut[] | undefined> {
    const findings = await findingsOf(this.project().shelf, run, 'triage');
    return findings && (findings.shortcuts ?? []);
  }

  private past(run: string): Promise<readonly PastCase[]> {
    if (this.last?.run !== run) {
      const findings = findingsOf(this.project().shelf, run, 'triage');
      this.last = { run, past: findings.then((found) => found?.cases ?? []) };
    }
    return this.last.past;
  }
}
