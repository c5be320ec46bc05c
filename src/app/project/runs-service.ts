import type { SavedRun } from '../../store/records.ts';
import type { Findings } from '../../tasks/types.ts';
import { removeAnswers } from '../concepts/service/answers.ts';
import type { OpenProject } from './open-project.ts';

export class RunsService {
  constructor(private readonly project: () => OpenProject) {}

  /** Newest first. */
  async list(): Promise<SavedRun[]> {
    const runs = await this.project().shelf.all('runs');
    return runs.map(([, run]) => run).sort((a, b) => b.created - a.created);
  }

  /** A model that was trained elsewhere has no findings. */
  add(run: SavedRun, findings?: Findings): Promise<void> {
    return this.project().shelf.write(
      [
        { kind: 'runs', key: run.id, value: run },
        ...(findings ? [{ kind: 'findings', key: run.id, value: findings } as const] : []),
      ],
      'this model',
    );
  }

  findings(id: string): Promise<Findings | undefined> {
    return this.project().shelf.get('findings', id);
  }

  remove(id: string): Promise<void> {
    return this.project().shelf.write([
      { kind: 'runs', key: id },
      { kind: 'findings', key: id },
      { kind: 'suggestions', key: id },
      { kind: 'maps', key: id },
      removeAnswers(id),
    ]);
  }
}
