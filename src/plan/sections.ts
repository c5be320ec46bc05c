/** A plan as text and tables, for the terminal and the app alike. */
import { count } from '../count.ts';
import type { Block, Section } from '../tasks/description.ts';
import type { Corpus } from './corpus.ts';
import type { LocalPlan, LocalRun } from './local.ts';
import type { PlanConstants } from './options.ts';
import type { RentedPlan, RentedRun } from './rented.ts';

const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const SMALL = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

/** As in 0.025, 436.1 and 35.9K. */
function amount(value: number): string {
  return (value < 1 ? SMALL : SHORT).format(value);
}

type Units = readonly (readonly [name: string, size: number])[];

/** In the largest unit that it fills. */
function inUnits(value: number, units: Units): string {
  const [name, size] = units.findLast(([, each]) => value >= each) ?? units[0];
  return `${amount(value / size)} ${name}`.replace(/^(1 \w+)s$/, '$1');
}

function dollars(value: number): string {
  if (value < 0.01) return 'under $0.01';
  return `$${value < 100 ? value.toFixed(2) : amount(Math.round(value))}`;
}

/** Below a million parameters the scaling law is far outside what it was fitted on. */
const isTooSmall = ({ params }: RentedRun): boolean => params < 1e6;

const size = (gigabytes: number): string =>
  inUnits(gigabytes, [
    ['kB', 1e-6],
    ['MB', 1e-3],
    ['GB', 1],
    ['TB', 1e3],
  ]);
const carbon = (kg: number): string =>
  inUnits(kg, [
    ['g', 1e-3],
    ['kg', 1],
    ['t', 1e3],
  ]);
const time = (seconds: number): string =>
  inUnits(seconds, [
    ['s', 1],
    ['min', 60],
    ['h', 3600],
    ['days', 86_400],
    ['years', 365 * 86_400],
  ]);

/** The answer in a sentence. */
export function describeRented(plan: RentedPlan): string {
  const { params, gigabytes, cost, kind, withinBudget } = plan;
  if (kind === 'scratch' && isTooSmall(plan)) {
    return `With ${size(gigabytes)} of text, a model trained from scratch would have under a million parameters. Continue an existing model instead.`;
  }
  const model = `a model of ${amount(params)} parameters`;
  const run = kind === 'scratch' ? `Training ${model} from scratch` : `Continuing ${model}`;
  const verdict =
    withinBudget === undefined ? '' : `, ${withinBudget ? 'within' : 'over'} the budget`;
  const price = dollars(cost).replace(/^\$/, 'about $');
  return `${run} on ${size(gigabytes)} of text costs ${price}${verdict}.`;
}

export function rentedBlocks(plan: RentedPlan, { gpus, projectMultiple }: PlanConstants): Block[] {
  const row = (title: string, run: RentedRun): string[] => [
    title,
    amount(run.params),
    amount(run.tokens),
    size(run.gigabytes),
    amount(run.gpuHours),
    time(run.days * 86_400),
    carbon(run.carbonKg),
    dollars(run.cost),
    dollars(run.projectCost),
  ];
  const fresh = isTooSmall(plan.scratch) ? [] : [row('From scratch', plan.scratch)];
  const aboutFresh =
    fresh.length > 0
      ? 'From scratch is the largest model within your figures that has the best amount of text for its size. '
      : '';
  const titles = ['Parameters', 'Tokens', 'Text', 'GPU hours', `On ${count(gpus, 'GPU')}`, 'CO₂e'];
  return [
    [
      ['', ...titles, 'One run', 'Whole project'],
      ...fresh,
      ...plan.continued.map((run) => row('Continued', run)),
    ],
    `${aboutFresh}Continued is an existing model trained further. With trials and restarts, a whole project costs at least ${projectMultiple} times one run. Staff and storage are not counted.`,
  ];
}

export function describeCorpus(corpus: Corpus, model: string): string {
  const { notes, gigabytes, tokens, tokensPerGb, sampled } = corpus;
  const basis = sampled < notes ? `, on a sample of ${count(sampled, 'note')}` : '';
  return `Your text is ${size(gigabytes)} in ${count(notes, 'note')}, or ${amount(tokens)} tokens: ${amount(tokensPerGb)} a gigabyte, by the tokenizer of ${model}${basis}.`;
}

export function localSections({ classify, pretrain }: LocalPlan): Section[] {
  const cells = ({ title, seconds, bytes, problem }: LocalRun): string[] => [
    title,
    problem ? 'Too large' : seconds ? time(Number(seconds.toPrecision(2))) : 'Too slow to time',
    size(Number(bytes.toPrecision(2)) / 1e9),
  ];
  const problems = (runs: readonly LocalRun[]): string[] => [
    ...new Set(runs.flatMap(({ problem }) => problem ?? [])),
  ];
  const rate = ({ tokensPerSecond = 0, problem }: (typeof pretrain.runs)[number]): string =>
    problem || !tokensPerSecond ? '' : SMALL.format(tokensPerSecond);
  const labelled = `${count(classify.notes, classify.example ? 'note' : 'labelled note')}${classify.example ? ', as an example' : ''}`;
  return [
    {
      title: 'Classification',
      blocks: [
        `A whole run that learns from ${labelled}. One that stops improving ends sooner.`,
        [['Method', 'Time', 'Peak memory'], ...classify.runs.map(cells)],
        ...problems(classify.runs),
      ],
    },
    {
      title: 'Pre-training',
      blocks: [
        `One pass over ${amount(pretrain.tokens)} tokens${pretrain.example ? ', as an example' : ', all of your text'}. A run can be given less time. A base model with no language head needs more, to warm one up.`,
        [
          ['Method', 'Time', 'Peak memory', 'Tokens a second'],
          ...pretrain.runs.map((run) => [...cells(run), rate(run)]),
        ],
        ...problems(pretrain.runs),
      ],
    },
  ];
}

export function describeLocal({ model, precision, device }: LocalPlan): string {
  return `On this computer (${device.description}), with ${model} in ${precision}.`;
}
