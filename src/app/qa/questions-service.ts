import { spanTypes } from '../../tasks/qa/questions.ts';
import type { OpenProject } from '../project/open-project.ts';

export class QuestionsService {
  constructor(private readonly project: () => OpenProject) {}

  async spanTypes(): Promise<string[]> {
    return spanTypes(await this.project().notes());
  }
}
