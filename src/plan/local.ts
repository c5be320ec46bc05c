/** What this computer can train, in what time and memory, by method. */
import type { Document } from '../data/document.ts';
import { isUserError } from '../errors.ts';
import { checkRoomToTune } from '../model/adapters/full.ts';
import { readConfigOf, type Config } from '../model/config.ts';
import { checkRoom } from '../model/room.ts';
import type { CheckpointSource } from '../model/source.ts';
import { usualPrecisionOf } from '../model/usual-precision.ts';
import { CHARACTERS_PER_TOKEN, headNotes, takesSteps } from '../tasks/classify/budget.ts';
import { notesOf } from '../tasks/classify/notes.ts';
import {
  CLASSIFY_METHODS,
  classifyOptions,
  type ClassifyOptions,
} from '../tasks/classify/options.ts';
import { planClassification, type ClassifyPlan } from '../tasks/classify/plan.ts';
import { plannedSeconds } from '../tasks/classify/timing.ts';
import type { Speeds } from '../tasks/costs.ts';
import { characters } from '../tasks/job.ts';
import { parseOptions } from '../tasks/options.ts';
import { OBJECTIVES, PRETRAIN_METHODS, pretrainOptions } from '../tasks/pretrain/options.ts';
import { HEAP_BYTES } from '../tensor/cpu/heap.ts';
import type { DeviceInfo, Precision } from '../tensor/options.ts';
import { deviceRoom } from '../tensor/room.ts';
import type { Method } from '../train/methods.ts';
import { headSeconds, loadingSeconds, STARTING_SECONDS, textSeconds } from './besides.ts';
import type { Corpus } from './corpus.ts';
import type { Estimator } from './estimate.ts';
import { peakMemory, type Load } from './memory.ts';
import type { RunOptions } from './options.ts';
import { pretrainLoad, pretrainSeconds } from './pretrain.ts';
import { shapeOf, type Shape } from './shape.ts';

export interface LocalRun {
  readonly method: string;
  readonly title: string;
  /** Absent on a software adapter, which is too slow to time. */
  readonly seconds?: number;
  /** At the peak. With WebGPU, much of it is on the graphics card. */
  readonly bytes: number;
  /** Why this computer cannot do it. */
  readonly problem?: string;
}

export interface LocalPlan {
  readonly model: string;
  readonly device: DeviceInfo;
  readonly precision: Precision;
  readonly classify: {
    /** Those that it trains on. */
    readonly notes: number;
    /** The labels, and perhaps the notes, are made up for want of the user's. */
    readonly example: boolean;
    readonly runs: readonly LocalRun[];
  };
  readonly pretrain: {
    readonly tokens: number;
    readonly example: boolean;
    readonly runs: readonly (LocalRun & { objective: string; tokensPerSecond?: number })[];
  };
}

export interface LocalRequest {
  /** Its weights are not read. */
  readonly source: CheckpointSource;
  readonly options: RunOptions & { readonly splitColumn?: string };
  readonly corpus?: Corpus;
  /** What a classification run would be given. */
  readonly labelled: readonly Document[];
  /** All that the computer has, if that is known. */
  readonly memoryBytes?: number;
}

interface Setting extends LocalRequest {
  readonly config: Config;
  readonly shape: Shape;
  readonly precision: Precision;
  readonly speeds?: Speeds;
  /** Those of a usual note. */
  readonly noteTokens: number;
}

const EXAMPLE = { notes: 1000, labels: 10, tokens: 500, corpusTokens: 1e6 };

/** The estimator's device must be open. */
export async function planLocal(estimator: Estimator, request: LocalRequest): Promise<LocalPlan> {
  const { source, corpus } = request;
  const config = await readConfigOf(source);
  const usual = await usualPrecisionOf(source, 'training');
  const shape = { ...shapeOf(config, await source.hash()), precision: usual };
  const setting: Setting = {
    ...request,
    config,
    shape,
    precision: estimator.precisionOf(shape),
    speeds: await estimator.speeds(shape, 'full'),
    noteTokens: corpus ? corpus.tokens / corpus.notes : EXAMPLE.tokens,
  };
  return {
    model: source.name,
    device: estimator.device,
    precision: setting.precision,
    classify: planClassifiers(setting),
    pretrain: planPretraining(setting),
  };
}

function planClassifiers(setting: Setting): LocalPlan['classify'] {
  const { config, corpus, labelled, shape, speeds, noteTokens } = setting;
  const perToken = corpus?.charactersPerToken ?? CHARACTERS_PER_TOKEN;
  const tokensOf = ({ text }: { text: string }): number => Math.ceil(text.length / perToken);
  const usual = parseOptions(classifyOptions, setting.options);
  const own = planOrNone(labelled, usual);
  const documents = own ? labelled : exampleNotes(noteTokens * perToken);
  const plan = own ?? planClassification(documents, { ...usual, splitColumn: undefined });
  const held = { all: characters(documents), train: characters(plan.train) };
  const notes = notesOf(plan.train, plan);

  const encoderSeconds = (options: ClassifyOptions, on: Speeds): number =>
    loadingSeconds(config) +
    plannedSeconds(plan, options, shape, on, tokensOf) +
    headSeconds(
      headNotes(notes, takesSteps(options), options.seed).first.length,
      plan.labels.length,
      config,
    );
  const runs = Object.entries<Method>(CLASSIFY_METHODS).map(
    ([method, { title, adapter, needsBase }]) => {
      const options = { ...usual, method } as ClassifyOptions;
      const encoder = needsBase ? speeds && encoderSeconds(options, speeds) : 0;
      const seconds =
        encoder === undefined
          ? undefined
          : STARTING_SECONDS + textSeconds(plan, held.all) + encoder;
      // A template's soft tokens cost what a prompt does.
      const kind = method === 'template' ? 'prompt' : adapter;
      const load = { needsBase, adapter: kind, layers: usual.layers, characters: held };
      return { method, title, seconds, ...fitOf(setting, load) };
    },
  );
  return { notes: plan.train.length, example: !own, runs };
}

function planPretraining(setting: Setting): LocalPlan['pretrain'] {
  const { config, corpus, options, shape, speeds, noteTokens } = setting;
  const tokens = corpus?.tokens ?? EXAMPLE.corpusTokens;
  // The category objective costs what mlm does.
  const runs = (['declutr', 'mlm'] as const).flatMap((objective) =>
    Object.entries(PRETRAIN_METHODS).map(([method, { title }]) => {
      const settings = pretrainOptions.parse({ objective, method, layers: options.layers });
      const times =
        speeds &&
        pretrainSeconds(config, shape, speeds, settings, {
          notes: tokens / noteTokens,
          noteTokens,
        });
      return {
        objective,
        method,
        title: `${title}: ${OBJECTIVES[objective].title.toLowerCase()}`,
        seconds: times && STARTING_SECONDS + times.once + tokens * times.token,
        tokensPerSecond: times && 1 / times.token,
        ...fitOf(setting, pretrainLoad(settings)),
      };
    }),
  );
  return { tokens, example: !corpus, runs };
}

/** Undefined if training would refuse these notes. */
function planOrNone(
  documents: readonly Document[],
  options: ClassifyOptions,
): ClassifyPlan | undefined {
  try {
    return planClassification(documents, options);
  } catch (error) {
    if (isUserError(error)) return undefined;
    throw error;
  }
}

function exampleNotes(length: number): Document[] {
  const filler = 'x'.repeat(length);
  return Array.from({ length: EXAMPLE.notes }, (_, i) => ({
    id: String(i),
    text: i + filler,
    label: String(i % EXAMPLE.labels),
  }));
}

function fitOf(
  { source, config, memoryBytes = Infinity, precision }: Setting,
  load: Load,
): Pick<LocalRun, 'bytes' | 'problem'> {
  const room = deviceRoom(precision);
  const { bytes, onDevice } = peakMemory(config, room, load);
  try {
    if (load.needsBase) checkRoom(source.name, config, room);
    if (load.adapter === 'full') checkRoomToTune({ config, source, precision }, load.layers);
  } catch (error) {
    if (isUserError(error)) return { bytes, problem: error.message };
    throw error;
  }
  const lacking =
    room.kind === 'cpu' && onDevice > HEAP_BYTES
      ? `the ${HEAP_BYTES / 2 ** 30} GiB that the CPU back end can hold`
      : bytes > memoryBytes && 'this computer has';
  if (!lacking) return { bytes };
  return {
    bytes,
    problem: `That needs more memory than ${lacking}; choose fewer layers or a smaller model.`,
  };
}
