/** A sweep in words and columns, the same in the terminal, on its page and in the app. */
import { count } from '../count.ts';
import { sum } from '../numbers.ts';
import { figure } from '../tasks/blocks.ts';
import { descriptionOf } from '../tasks/descriptions.ts';
import { taskOptions } from '../tasks/options.ts';
import { methodsOf } from '../train/methods.ts';
import { wasTried, type Setting, type Sweep } from './record.ts';
import { standingsOf, type Standing } from './standings.ts';

const PARTS: Record<Exclude<keyof Setting, 'method'>, (value: string, sweep: Sweep) => string> = {
  model: (name) => name,
  rank: (rank) => `rank ${rank}`,
  learningRate: (rate) => `rate ${rate}`,
  shots: (shots, { task }) =>
    descriptionOf(task).labelColumn ? `${shots} a label` : count(Number(shots), 'note'),
  frozenLayers: (layers) => `${layers} frozen`,
};

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** As in 78.7K. */
export function compact(value: number): string {
  return COMPACT.format(value);
}

export function methodTitle({ task }: Sweep, method: string): string {
  return methodsOf(taskOptions[task])[method]?.title ?? method;
}

/** Gives names such as "LoRA, rank 8, rate 0.001". A base model is named only if there are several. */
export function settingNamer(sweep: Sweep): (setting: Setting) => string {
  const models = [...new Set(sweep.trials.flatMap(({ setting }) => setting.model ?? []))];
  const shorten = (name: string): string => name.replace(/^.*[/\\](?=.)/, '');
  const isDistinct = new Set(models.map(shorten)).size === models.length;
  const nameOf = (model: string): string => (isDistinct ? shorten(model) : model);
  return ({ method, model, ...rest }) => {
    const own = { model: model && models.length > 1 ? nameOf(model) : undefined, ...rest };
    const parts = Object.entries(PARTS).flatMap(([name, word]) => {
      const value = own[name as keyof typeof PARTS];
      return value === undefined ? [] : word(String(value), sweep);
    });
    return [methodTitle(sweep, method), ...parts].join(', ');
  };
}

const NONE = '–';

/** The name of the score by which its trials are compared. */
export function scoreTitle({ task }: Sweep): string {
  return descriptionOf(task).headline.title;
}

export function meanScore({ score, deviation }: Standing): string {
  return score.toFixed(3) + (deviation === undefined ? '' : ` ± ${deviation.toFixed(3)}`);
}

type Figures = Readonly<Record<string, (standing: Standing) => string>>;

/** Those after a standing's place and name. */
export function figuresOf(sweep: Sweep): Figures {
  return { [scoreTitle(sweep)]: meanScore, ...COSTS };
}

const COSTS: Figures = {
  Seeds: ({ seeds }) => String(seeds),
  Trainable: ({ parameters }) => (parameters ? compact(parameters.trainable) : NONE),
  Total: ({ parameters }) => (parameters ? compact(parameters.total) : NONE),
  Time: ({ seconds }) => `${seconds.toFixed(1)} s`,
  'To peak': ({ secondsToPeak }) => `${secondsToPeak.toFixed(1)} s`,
  Efficiency: ({ efficiency }) => efficiency?.toFixed(2) ?? NONE,
};

/** A row of titles, then a row for each setting, best first. */
export function standingsTable(sweep: Sweep): string[][] {
  const nameOf = settingNamer(sweep);
  return [
    ['Place', 'Setting', ...Object.keys(figuresOf(sweep))],
    ...standingsOf(sweep).map((standing) => [
      String(standing.place),
      nameOf(standing.setting),
      ...Object.values(figuresOf(sweep)).map((cell) => cell(standing)),
    ]),
  ];
}

export function describeProgress({ trials }: Sweep): string {
  const failed = trials.filter(({ failure }) => failure !== undefined).length;
  const tried = `${trials.filter(wasTried).length} of ${count(trials.length, 'trial')} tried`;
  return failed > 0 ? `${tried} (${failed} failed)` : tried;
}

/** Undefined until the trials have ended. */
export function describeWinner(sweep: Sweep): string | undefined {
  const { winner, counts, trials } = sweep;
  if (!winner) return undefined;
  const { setting } = trials[winner.trial - 1];
  const name = `The best on the validation notes is ${settingNamer(sweep)(setting)}.`;
  if (!winner.test) return `${name} There is no test set to give it a fair score.`;
  const { model, baseline } = winner.test;
  const beside =
    setting.method === 'baseline' || !baseline
      ? ''
      : `; the ${descriptionOf(sweep.task).labelColumn ? 'word-count ' : ''}baseline gets ${figure(baseline)}`;
  return `${name} On ${count(counts.test, 'test note')}, which had no part in that choice, its ${scoreTitle(sweep).replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())} is ${figure(model)}${beside}.`;
}

/** How to read the table, and whatever would make it mislead. */
export function tableNotes(sweep: Sweep): string[] {
  const results = sweep.trials.flatMap(({ result }) => result ?? []);
  const standings = standingsOf(sweep);
  const waiting = results.length - sum(standings, ({ seeds }) => seeds);
  const devices = [...new Set(results.map(({ device }) => device))];
  const best = standings[0] && sweep.trials[standings[0].trial - 1].result?.score;
  return [
    `Scores are on the same ${count(sweep.counts.validation, 'validation note')}${standings.some(({ seeds }) => seeds > 1) ? ', as the mean ± standard deviation over seeds' : ''}.`,
    best &&
      `One score's 95% interval is about ±${((best.high - best.low) / 2).toFixed(2)}, and the best of many owes something to luck.`,
    'Efficiency joins time to peak, trainable parameters and total parameters; 1 is the cheapest in all three.',
    waiting > 0 &&
      `${count(waiting, 'trial')} will count once every setting has been tried with the same seed.`,
    devices.length > 1 &&
      `Times do not compare, because the trials ran on ${devices.join(' and on ')}.`,
    ...sweep.warnings,
    ...new Set(results.flatMap(({ warnings }) => warnings)),
  ].filter((note) => typeof note === 'string');
}

/** Each reason, with the trials that failed for it. */
export function describeFailures(sweep: Sweep): string[] {
  const reasons = new Set(sweep.trials.flatMap(({ failure }) => failure ?? []));
  return [...reasons].map((reason) => {
    const ids = sweep.trials.filter(({ failure }) => failure === reason).map(({ id }) => id);
    return `${ids.length > 1 ? 'Trials' : 'Trial'} ${ids.join(', ')} failed. ${reason}`;
  });
}
