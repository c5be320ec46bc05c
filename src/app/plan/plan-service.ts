/** The project worker's side of Plan. */
import { takeCensus, type Census } from '../../plan/corpus.ts';
import type { OpenProject } from '../project/open-project.ts';

export class PlanService {
  constructor(private readonly project: () => OpenProject) {}

  async census(): Promise<Census> {
    return takeCensus(await this.project().notes());
  }
}
