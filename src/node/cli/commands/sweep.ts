import { isUserError, NotesError } from '../../../errors.ts';
import { AXIS_NAMES, budgetOptions, type Axes } from '../../../sweep/axes.ts';
import {
  isAxis,
  planSweep,
  planTrials,
  sweepToContinue,
  type SweepPlan,
} from '../../../sweep/plan.ts';
import { wasTried, type Sweep } from '../../../sweep/record.ts';
import { settingRows } from '../../../sweep/rows.ts';
import { runSweep, type SweepMonitor } from '../../../sweep/run.ts';
import {
  describeFailures,
  describeProgress,
  describeWinner,
  settingNamer,
  standingsTable,
  tableNotes,
} from '../../../sweep/table.ts';
import { figure } from '../../../tasks/blocks.ts';
import type { TaskName } from '../../../tasks/options.ts';
import { lastingName } from '../../checkpoint.ts';
import { SweepFolder } from '../../sweep-folder.ts';
import { pickFlags, type Flags } from '../flags.ts';
import { onInterrupt } from '../interrupt.ts';
import { readLabelled } from '../referrals.ts';
import { findSplitColumn } from '../split-column.ts';
import { givenOptions } from '../task-flags.ts';
import { print, say, showProgress } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';
import { duration, plain, table } from '../words.ts';

export async function sweep(
  task: TaskName,
  path: string,
  flags: Flags & { out: string },
): Promise<void> {
  const readPlan = await prepareSweep(task, path, flags);
  const folder = new SweepFolder(flags.out);
  const stored = await folder.read();
  const plan = await readPlan();

  try {
    const start = sweepToContinue(plan, stored);
    if (start.trials.some(wasTried))
      say(`Going on with the sweep in ${flags.out}: ${describeProgress(start)}.`);
    const done = await withEngine(flags, (engine) =>
      runSweep(engine, plan, folder, pickFlags(budgetOptions, flags), stoppableMonitor(start)),
    );
    say(`Saved the best model to ${folder.best}, and the plots to ${folder.page}.`);
    if (!done.trials.every(wasTried)) {
      say('To try the rest, give the same command again, with a larger budget if it had one.');
    }
    print(flags.json ? JSON.stringify({ ...done, settings: settingRows(done) }) : describe(done));
  } catch (error) {
    throw error instanceof NotesError ? error.inFile(path) : error;
  }
}

/** Checks the flags. Returns the function that reads the notes and lays out the trials. */
export async function prepareSweep(
  task: TaskName,
  path: string,
  flags: Flags,
): Promise<() => Promise<SweepPlan>> {
  const given = Object.entries(await givenOptions(task, flags));
  const options: Flags = Object.fromEntries(given.filter(([name]) => !isAxis(name)));
  const axes = await givenAxes(flags);
  planTrials(task, axes, options);
  return async () => {
    const { documents, columns } = await readLabelled(task, path, flags);
    if (typeof options.splitColumn === 'string') {
      options.splitColumn = findSplitColumn(documents, options.splitColumn, path);
    }
    try {
      return planSweep({ task, documents, axes, options, columns });
    } catch (error) {
      throw error instanceof NotesError ? error.inFile(path) : error;
    }
  };
}

async function givenAxes(flags: Flags): Promise<Axes> {
  const axes: Axes = Object.fromEntries(AXIS_NAMES.map((name) => [name, flags[name]]));
  return { ...axes, model: axes.model && (await Promise.all(axes.model.map(lastingName))) };
}

/** Until a trial has succeeded there is nothing to score, so Ctrl-C is left to kill the process. */
function stoppableMonitor(start: Sweep): SweepMonitor {
  const stop = new AbortController();
  const nameOf = settingNamer(start);
  let listening = false;
  const listen = ({ trials }: Sweep): void => {
    if (listening || !trials.some(({ result }) => result)) return;
    listening = true;
    onInterrupt(() => {
      say('Scoring and saving the best so far; press Ctrl-C again to quit at once.');
      stop.abort();
    });
  };
  listen(start);
  return {
    signal: stop.signal,
    onProgress({ fraction }, trial) {
      if (!trial) showProgress('Testing', fraction, 'the best setting');
      else showProgress('Sweep', fraction, `trial ${trial.id} of ${start.trials.length}`);
    },
    onTrial({ id, setting, seed, result, failure }, sweep, error) {
      listen(sweep);
      const detail = error instanceof Error && !isUserError(error) ? ` ${error.message}` : '';
      const outcome = result
        ? `${figure(result.score)} in ${duration(result.seconds)}.`
        : `failed. ${failure}${detail}`;
      say(`Trial ${id} (${nameOf(setting)}, seed ${seed}): ${outcome}`);
    },
  };
}

function describe(done: Sweep): string {
  return [
    `${describeProgress(done)}, in ${duration(done.seconds)}.`,
    table(standingsTable(done)),
    [...tableNotes(done), ...describeFailures(done)].map(plain).join('\n'),
    plain(describeWinner(done) ?? ''),
  ].join('\n\n');
}
