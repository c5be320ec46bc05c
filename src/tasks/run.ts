/** One training run of any task, from its plan to the files of a saved model. */
import type { Columns } from '../data/document.ts';
import { withoutFiles } from '../file-options.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import type { DeviceInfo } from '../tensor/options.ts';
import type { Outcome } from '../train/loop.ts';
import { saveAdapter } from './adapter-files.ts';
import { createAdapter, disposeAdapter, parameterCounts } from './adapters.ts';
import type { TaskName, Tasks } from './descriptions.ts';
import { peftSettings } from './exchange/peft-files.ts';
import { startFrom, type Start } from './exchange/start.ts';
import { characters, type Job } from './job.ts';
import { recordAnswer } from './known-answer.ts';
import { FORMAT_VERSION, type Manifest } from './manifest.ts';
import { methodOf } from './options.ts';
import { loadTask } from './registry.ts';
import { describingFiles } from './rescore.ts';
import { checkResumable, identifyRun, type RunIdentity } from './run-state.ts';
import type { Fit, Plan, Scored } from './task.ts';
import { trainAdapter } from './train-adapter.ts';
import type { Run } from './types.ts';

const UNTRAINED: Outcome = { losses: [], ending: 'finished' };

const LOSS_ROSE =
  'The loss rose during training, so the adapter may do harm; choose a lower learning rate.';

export interface RunRequest<Name extends TaskName> {
  readonly task: Name;
  readonly plan: Plan;
  readonly options: Tasks[Name]['options'];
  readonly columns: Columns;
  /** The adapter goes on the first. Empty for the baseline. */
  readonly checkpoints: readonly Checkpoint[];
  readonly device: DeviceInfo;
}

export async function performRun<Name extends TaskName>(
  request: RunRequest<Name>,
  job: Job,
): Promise<Run<Name>> {
  const { task, plan, columns, checkpoints, device } = request;
  const code = await loadTask(task);
  const checkpoint = checkpoints.at(0);
  const bases = await Promise.all(checkpoints.map(describeBase));
  const weights = bases.map(({ hash }) => hash);
  const { resume, startFrom: first } = job.monitor;
  // The adapter that a run starts from sets the shapes of its state, whatever the options say.
  const origin = first ? [peftSettings(first)] : [];
  // This reads every note, so a run with nothing to resume and no adapter goes without.
  const identify = (): RunIdentity =>
    identifyRun([task, request.options, weights, ...origin, ...plan.train, ...plan.validation]);
  if (resume) checkResumable(resume, identify());
  const start: Start = first
    ? await startFrom(first, checkpoint, request.options)
    : {
        adapter:
          checkpoint &&
          methodOf(task, request.options).adapter &&
          (await createAdapter(checkpoint, request.options)),
        options: request.options,
        warnings: [],
      };
  const { adapter } = start;
  const options = { ...request.options, ...start.options };
  let fit: Fit<Tasks[Name]> | undefined;
  try {
    job.enter('reading');
    const encoder = checkpoint && { checkpoint, adapter };
    fit = await code.begin(plan, options, encoder, job, checkpoints.slice(1));
    job.commit();
    const { losses, ending } = fit.training
      ? await trainAdapter(fit.training, options, resume ?? identify(), job)
      : UNTRAINED;
    // It will not change again, so the encoder may pack any weights that it replaces.
    if (adapter) adapter.packed = new Map();
    job.enter('scoring');
    const fitted = await fit.finish();
    const { predictor, findings, labels = plan.labels } = fitted;
    job.expect(characters(plan.test));
    const { scores, readings = [] }: Partial<Scored<Tasks[Name]>> =
      plan.test.length > 0 ? await predictor.evaluate(plan.test, job) : {};

    const { train, validation, test, multiLabel = false } = plan;
    const warnings = [
      ...plan.warnings,
      ...start.warnings,
      ...(fitted.warnings ?? []),
      ...(lossRose(losses) ? [LOSS_ROSE] : []),
      ...new Set(job.setbacks),
    ];
    const counts = { train: train.length, validation: validation.length, test: test.length };
    const parameters = encoder && parameterCounts(encoder, fit, labels.length);
    const { seconds } = job;
    const manifest: Manifest<Name> = {
      formatVersion: FORMAT_VERSION,
      task,
      labels,
      multiLabel,
      options: withoutFiles(code.savedOptions?.(options) ?? options),
      seed: options.seed,
      bases,
      columns,
      report: { counts, scores, losses, parameters, ending, seconds, device, warnings },
      check: await recordAnswer(predictor),
    };
    const files = {
      ...(await predictor.save()),
      ...(adapter && (await saveAdapter(adapter, manifest.bases[0].name))),
      ...describingFiles(manifest),
    };
    job.finish();
    return { summary: manifest, files, findings: { ...findings, test: readings } };
  } finally {
    fit?.training?.dispose();
    fit?.dispose?.();
    disposeAdapter(adapter);
  }
}

/** Whether the second half of a run was clearly worse than its start, beyond the noise of a batch. */
function lossRose(losses: Outcome['losses']): boolean {
  const late = losses.slice(Math.max(1, Math.floor(losses.length / 2)));
  return late.length > 0 && late.every(({ value }) => value > 2 * losses[0].value + 0.5);
}

export async function describeBase({
  source,
  precision,
  originals: { file },
}: Checkpoint): Promise<Manifest['bases'][number]> {
  return {
    name: source.name,
    hash: await source.hash(),
    precision,
    ...(file.rounded && { rounded: true }),
  };
}
