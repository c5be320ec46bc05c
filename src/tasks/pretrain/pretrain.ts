/** Continued pre-training, from notes to the files of a new base model. */
import type { Adapter } from '../../model/adapter.ts';
import { countParameters } from '../../model/adapters/full.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { checkpointTensors } from '../../model/modules.ts';
import { Originals } from '../../model/originals.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import { longestWindow } from '../../model/sequence.ts';
import { WEIGHTS_FILE } from '../../model/source.ts';
import { passedBy, passMark } from '../../model/usual-precision.ts';
import { Random } from '../../random.ts';
import type { DeviceInfo } from '../../tensor/options.ts';
import { trainingOptions } from '../../train/options.ts';
import { readSavedAdapter, saveAdapter, storedValues } from '../adapter-files.ts';
import { createAdapter, disposeAdapter } from '../adapters.ts';
import { CARD_FILE } from '../archive.ts';
import type { Engine } from '../engine.ts';
import { byKeys, filesBesideWeights, withChanges, withHead } from '../exchange/checkpoint-files.ts';
import { mergedTensors } from '../exchange/merge.ts';
import { overlaid } from '../exchange/tensors.ts';
import { Job } from '../job.ts';
import { checkResumable, identifyRun } from '../run-state.ts';
import { describeBase } from '../run.ts';
import type { Monitor } from '../types.ts';
import { Corpus } from './corpus.ts';
import { openHead } from './head.ts';
import { compareLosses, summedLosses } from './held-out.ts';
import {
  DEFAULT_MINUTES,
  parsePretrainOptions,
  pretrainReads,
  type PretrainOptions,
} from './options.ts';
import { windowOf } from './passages.ts';
import { inheritedPass, measureRounding } from './rounding.ts';
import { takeSteps, warmUpHead, type PretrainState, type Setup } from './steps.ts';
import { surveyNotes } from './survey.ts';
import type { Notes, Pretrained, PretrainReport, Rounding } from './types.ts';
import { pretrainCard } from './wording.ts';

/** That of what a state adds to a training run's, and of how a step draws its passages. */
const STATE_VERSION = 1;
/** Tokens of each held-out note. It is the same for every objective, so that they can be compared. */
const HELD_OUT_WINDOW = 126;
const ROUNDING_SAMPLE = { notes: 8, tokens: 46 };
/** The measurements after the steps take up to this many times as long as those before. */
const CLOSING_COST = 1.5;
/** Parameters merged and written. */
const SAVED_A_SECOND = 1e7;

const LOSS_ROSE =
  'The held-out loss rose, so this model may be worse than its source; choose a lower learning rate, or fewer epochs.';

/**
 * Adapts a base model to unlabelled notes, which are streamed and may be larger than memory.
 * @param monitor As for `engine.train`. A run may be resumed with other `minutes`.
 */
export async function pretrain(
  engine: Engine,
  notes: Notes,
  options: PretrainOptions = {},
  monitor: Omit<Monitor, 'startFrom'> = {},
): Promise<Pretrained> {
  const settings = parsePretrainOptions(options);
  const { minutes, ...fixed } = settings;
  const limit = 60 * (minutes ?? (fixed.steps || fixed.epochs ? Infinity : DEFAULT_MINUTES));
  const reading = new Job(monitor);
  reading.enter('loading');
  const survey = await surveyNotes(notes, settings, reading.advance);
  const attempt = async (checkpoint: Checkpoint, job: Job): Promise<Pretrained> => {
    const { resume } = job.monitor;
    // The survey counts against the limit. A state from after it has counted it already.
    if (resume === monitor.resume) job.backdate(reading);
    const { hash, precision } = await describeBase(checkpoint);
    const inputs = [fixed, hash, precision, survey.fingerprint];
    const identity = identifyRun(['pretrain', STATE_VERSION, ...inputs]);
    if (resume) checkResumable(resume, identity);
    const corpus = new Corpus(notes, survey.train, settings.seed, job.advance);
    const head = await openHead(checkpoint);
    try {
      const setup = { checkpoint, head, survey, corpus, settings, identity, job, limit };
      return await perform(setup, notes, engine.device);
    } finally {
      head.dispose();
    }
  };
  return engine.withBase(settings.model, attempt, monitor);
}

async function perform(setup: Setup, notes: Notes, device: DeviceInfo): Promise<Pretrained> {
  const { checkpoint, head, survey, settings, job } = setup;
  const { source, config, originals } = checkpoint;
  const state: PretrainState | undefined = job.monitor.resume;
  const resumed = state?.opening && state;
  job.enter('reading');
  const visits = await new Corpus(notes, survey.heldOut, 0, job.advance).visits(
    0,
    survey.heldOut.length,
  );
  const masks = new Random(0);
  const passages = visits.map((visit) => windowOf(checkpoint, visit, HELD_OUT_WINDOW, masks));
  const score = (adapter?: Adapter): Promise<number[]> =>
    summedLosses({ encoder: { checkpoint, adapter }, head }, passages, job.advance);
  // int8 runs only on a CPU, so only there can it be checked.
  const passed = device.kind === 'cpu' ? await passedBy(source) : undefined;
  const roundingOf = passed && (await roundingMeter(setup));

  const adapter = await newAdapter(setup);
  let body: StoredTensors;
  let outcome: Pick<PretrainReport, 'steps' | 'losses' | 'ending' | 'heldOut'>;
  let opening = state?.opening;
  try {
    if (!opening) {
      if (head.isNew) await warmUpHead(setup, state?.loop);
      const began = job.seconds;
      const [losses, rounding] = [await score(), await roundingOf?.(originals)];
      const at = job.seconds;
      const saving = countParameters(checkpointTensors(config)) / SAVED_A_SECOND;
      opening = { losses, rounding, at, reserve: CLOSING_COST * (at - began) + saving };
    }
    job.commit();
    const taken = await takeSteps(setup, adapter, opening, resumed);
    job.enter('scoring');
    const groups = visits.map(({ group }) => group);
    const heldOut = compareLosses(passages, groups, opening.losses, await score(adapter));
    outcome = { ...taken, heldOut };
    body = await changedTensors(checkpoint, adapter);
  } finally {
    disposeAdapter(adapter);
  }

  const { prefix } = config.architecture;
  const own = await roundingOf?.(new Originals(overlaid(originals.file, body), prefix));
  const int8 = passed && own && opening.rounding && inheritedPass(passed, opening.rounding, own);
  const tensors = head.isNew
    ? withHead(await withChanges(originals, body), await head.stored(), prefix)
    : await withChanges(originals, { ...body, ...(await head.stored()) });
  const weights = writeSafetensors(tensors, passMark(int8));
  const read = Object.entries(settings).filter(([option]) => pretrainReads(settings, option));
  const report: PretrainReport = {
    base: await describeBase(checkpoint),
    options: Object.fromEntries(read) as PretrainReport['options'],
    language: config.architecture.causal ? 'next-token' : 'masked',
    newHead: head.isNew,
    counts: { train: survey.train.length, heldOut: visits.length, repeats: survey.repeats },
    ...outcome,
    int8,
    ...(own && opening.rounding && { rounding: { source: opening.rounding, own } }),
    seconds: job.seconds,
    device,
    warnings: [
      ...(outcome.heldOut && outcome.heldOut.interval.high < 0 ? [LOSS_ROSE] : []),
      ...new Set(job.setbacks),
    ],
  };
  // Any other head that came with the source was not trained with these weights.
  const classes = String(config.json.architectures);
  const isOwnClass = !head.isNew && /LM|PreTraining/.test(classes);
  const changes = { model_type: config.type, ...(!isOwnClass && { architectures: undefined }) };
  const files = {
    ...(await filesBesideWeights(source, changes)),
    [WEIGHTS_FILE]: weights,
    [CARD_FILE]: new TextEncoder().encode(pretrainCard(report)),
  };
  job.finish();
  return { files, report };
}

/** Measures any weights of the checkpoint's shapes on the middles of the same few notes. */
async function roundingMeter({
  checkpoint,
  corpus,
}: Setup): Promise<(originals: Originals) => Promise<Rounding>> {
  const size = Math.min(ROUNDING_SAMPLE.tokens, longestWindow({ checkpoint }));
  const texts = (await corpus.visits(0, ROUNDING_SAMPLE.notes)).map(({ text }) => {
    const { ids } = checkpoint.tokenizer.encode(text);
    const start = Math.max(0, Math.floor((ids.length - size) / 2));
    return ids.slice(start, start + size);
  });
  return (originals) => measureRounding(checkpoint, originals, texts);
}

async function newAdapter({ checkpoint, settings }: Setup): Promise<Adapter> {
  const { method, rank, alpha, modules, layers, seed } = settings;
  const options = trainingOptions.parse({ method, rank, alpha, modules, layers, seed, dropout: 0 });
  return (await createAdapter(checkpoint, options)) as Adapter;
}

/** By the file's own keys. */
async function changedTensors(
  { config, originals, source }: Checkpoint,
  adapter: Adapter,
): Promise<StoredTensors> {
  const changed = adapter.replacement
    ? await storedValues(adapter)
    : await mergedTensors(
        originals,
        await readSavedAdapter(config, await saveAdapter(adapter, source.name)),
      );
  return byKeys(originals, changed);
}
