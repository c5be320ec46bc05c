/** One trial: train on the sweep's training notes, and score on its validation notes. */
import type { Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import { sum } from '../numbers.ts';
import { descriptionOf, type TaskName, type Tasks } from '../tasks/descriptions.ts';
import type { Engine } from '../tasks/engine.ts';
import { taskOptions } from '../tasks/options.ts';
import type { Scored } from '../tasks/task.ts';
import type { ModelFiles, Monitor, Progress, Run } from '../tasks/types.ts';
import { applicableOptions } from '../train/methods.ts';
import type { SweepPlan } from './plan.ts';
import type { Trial, TrialResult } from './record.ts';

/** The part of an engine that a sweep uses. */
export type Trainer = Pick<Engine, 'hold' | 'train' | 'load'>;

/** Of a trial's progress; the rest is scoring. */
const TRAINING_SHARE = 0.85;

export interface TrialRequest {
  readonly plan: SweepPlan;
  readonly trial: Trial;
  /** How many blocks its base model has, if it has one. */
  readonly depth?: number;
}

/** The test notes go nowhere near the engine. A stop rejects: a trial cut short would not compare. */
export async function performTrial(
  engine: Trainer,
  request: TrialRequest,
  { onProgress, signal }: Pick<Monitor, 'onProgress' | 'signal'> = {},
): Promise<{ run: Run; result: TrialResult }> {
  const { task, split, columns } = request.plan;
  const clock = new Clock();
  const monitor: Monitor = {
    onProgress(progress) {
      clock.hear(progress);
      onProgress?.({ stage: progress.stage, fraction: TRAINING_SHARE * progress.fraction });
    },
    pause: () => void signal?.throwIfAborted(),
  };
  const run = await engine.train(task, split.train, optionsOf(request), monitor, columns);
  const times = clock.read();
  const { scores } = await scoreModel(engine, run.files, split.validation, {
    signal,
    onProgress: ({ stage, fraction }) =>
      onProgress?.({ stage, fraction: TRAINING_SHARE + (1 - TRAINING_SHARE) * fraction }),
  });
  const { parameters, counts, device, warnings } = run.summary.report;
  const result = {
    score: descriptionOf(task).headline.of(scores).model,
    ...times,
    parameters,
    notes: counts.train,
    labels: run.summary.labels.length,
    bytes: sum(Object.values(run.files), ({ length }) => length),
    device: device.description,
    warnings: [...warnings],
  };
  return { run, result };
}

/** It scores the model as it was saved, which also proves that it loads. */
export async function scoreModel(
  engine: Trainer,
  files: ModelFiles,
  documents: readonly Document[],
  monitor?: Monitor,
): Promise<Scored<Tasks[TaskName]>> {
  const model = await engine.load(files);
  return model.score(documents, monitor).finally(() => model.dispose());
}

function optionsOf({ plan, trial, depth = 0 }: TrialRequest): Record<string, unknown> {
  const { frozenLayers, ...setting } = trial.setting;
  if (frozenLayers && frozenLayers >= depth) {
    throw new UserError(
      `${setting.model} has ${depth} layers, so freezing ${frozenLayers} leaves none to train; freeze fewer, or use the head method.`,
    );
  }
  return applicableOptions(taskOptions[plan.task], {
    ...plan.options,
    ...setting,
    ...(frozenLayers && { layers: depth - frozenLayers }),
    seed: trial.seed,
    holdout: 0,
  });
}

/** Times a run from its progress, starting once its base model is ready. */
class Clock {
  private started?: number;
  private lastStep = 0;
  private peak = { value: -Infinity, time: Infinity };

  hear({ stage, score }: Progress): void {
    const time = performance.now();
    if (stage !== 'loading') this.started ??= time;
    if (stage === 'training') this.lastStep = time;
    // Of equal scores, the loop keeps the weights of the last.
    if (score && score.value >= this.peak.value) this.peak = { value: score.value, time };
  }

  read(): Pick<TrialResult, 'seconds' | 'secondsToPeak'> {
    const now = performance.now();
    const whole = now - (this.started ?? now);
    const wasted = Math.max(0, this.lastStep - this.peak.time);
    return { seconds: Math.round(whole) / 1000, secondsToPeak: Math.round(whole - wasted) / 1000 };
  }
}
