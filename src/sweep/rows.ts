/** A sweep's figures in full, as flat rows for a spreadsheet or a script. */
import { writeTable } from '../data/write-table.ts';
import { wasTried, type Setting, type Sweep } from './record.ts';
import { standingsOf } from './standings.ts';

type Row = Record<string, unknown>;

function columnsOf({ method, model, rank, learningRate, shots, frozenLayers }: Setting): Row {
  return { method, model, rank, learningRate, shots, frozenLayers };
}

/** One for each setting, best first. */
export function settingRows(sweep: Sweep): Row[] {
  return standingsOf(sweep).map((standing) => ({
    place: standing.place,
    ...columnsOf(standing.setting),
    seeds: standing.seeds,
    validationMacroF1: standing.score,
    standardDeviation: standing.deviation,
    trainableParameters: standing.parameters?.trainable,
    totalParameters: standing.parameters?.total,
    seconds: standing.seconds,
    secondsToPeak: standing.secondsToPeak,
    efficiency: standing.efficiency,
  }));
}

/** One for each trial that has been tried, in their order. */
export function trialRows({ trials }: Sweep): Row[] {
  return trials.filter(wasTried).map(({ id, setting, seed, result, failure }) => ({
    trial: id,
    ...columnsOf(setting),
    seed,
    validationMacroF1: result?.score.value,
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
