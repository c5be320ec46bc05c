/** The engine worker's side of Plan. */
import { loadTokenizer } from '../../model/tokenizer.ts';
import { measureCorpus, type Corpus } from '../../plan/corpus.ts';
import type { LocalPlan } from '../../plan/local.ts';
import { runOptions, type RunOptions } from '../../plan/options.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { toSource } from '../worker/bases.ts';
import { pacer } from '../worker/jobs.ts';
import type { Report } from '../worker/protocol.ts';
import type { Workbench } from '../worker/workbench.ts';

export interface Measured {
  /** Absent without notes. */
  readonly corpus?: Corpus;
  readonly computer: LocalPlan;
}

export class PlanEngine {
  constructor(private readonly bench: Workbench) {}

  measure(
    chosen: RunOptions,
    device: DeviceOptions,
    hasNotes: boolean,
    report: Report,
  ): Promise<Measured> {
    const { jobs, bases, project } = this.bench;
    return jobs.run(async (monitor) => {
      const pace = pacer(monitor);
      const options = runOptions.parse(chosen);
      const source = toSource(await bases.require(options.model, monitor));
      const corpus = hasNotes
        ? await measureCorpus(await project.plan.census(), await loadTokenizer(source), () =>
            pace({ stage: 'reading' }),
          )
        : undefined;
      const lesson = hasNotes ? await project.notes.forTraining() : undefined;
      await pace({ stage: 'testing' });
      const { planLocal } = await import('../../plan/local.ts');
      const computer = await planLocal(await this.bench.estimator(device), {
        source,
        corpus,
        options: { ...options, splitColumn: lesson?.splitColumn },
        labelled: lesson?.task === 'classify' ? lesson.documents : [],
      });
      return { corpus, computer };
    }, report);
  }
}
