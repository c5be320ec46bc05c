/** A sweep's figures in full, as flat rows for a spreadsheet or a script. */
import { writeTable } from '../data/write-table.ts';
import type { Row } from '../tasks/description.ts';
import { wasTried, type Setting, type Sweep } from './record.ts';
import { standingsOf } from './standings.ts';
import { scoreTitle } from './table.ts';

/** As in `validationMacroF1`. */
function scoreColumn(sweep: Sweep): string {
  const words = scoreTitle(sweep).split(/\W+/).filter(Boolean);
  return `validation${words.map((word) => word[0].toUpperCase() + word.slice(1)).join('')}`;
}

function columnsOf({ method, model, rank, learningRate, shots, frozenLayers }: Setting): Row {
  return { method, model, rank, learningRate, shots, frozenLayers };
}

/** One for each setting, best first. */
export function settingRows(sweep: Sweep): Row[] {
  return standingsOf(sweep).map((standing) => ({
    place: standing.place,
    ...columnsOf(standing.setting),
    seeds: standing.seeds,
    [scoreColumn(sweep)]: standing.score,
    standardDeviation: standing.deviation,
    trainableParameters: standing.parameters?.trainable,
    totalParameters: standing.parameters?.total,
    seconds: standing.seconds,
    secondsToPeak: standing.secondsToPeak,
    efficiency: standing.efficiency,
  }));
}

/** One for each trial that has been tried, in their order. */
export function trialRows(sweep: Sweep): Row[] {
  return sweep.trials.filter(wasTried).map(({ id, setting, seed, result, failure }) => ({
    trial: id,
    ...columnsOf(setting),
    seed,
    [scoreColumn(sweep)]: result?.score.value,
    low: result?.score.low,
    high: result?.score.high,
    trainableParameters: result?.parameters?.trainable,
    totalParameters: result?.parameters?.total,
    seconds: result?.seconds,
    secondsToPeak: result?.secondsToPeak,
    notes: result?.notes,
    bytes: result?.bytes,
    device: result?.device,
    failure,
  }));
}

export async function toCsv(rows: readonly Row[]): Promise<string> {
  let text = '';
  for await (const line of writeTable(each(rows), 'csv')) text += line;
  return text;
}

async function* each(rows: readonly Row[]): AsyncGenerator<Row> {
  yield* rows;
}
