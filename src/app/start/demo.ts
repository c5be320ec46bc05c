/** The demo: fictional notes, a model that `npm run demo` trained on them, and a note to try. */
import { UserError } from '../../errors.ts';
import type { Findings } from '../../tasks/types.ts';
import { call, callProject } from '../connection.ts';
import { runs, type NewRun } from '../results/runs.svelte.ts';
import { options } from '../train/options.svelte.ts';
import { isMissingBase, type Report } from '../worker/protocol.ts';
import { project } from './project.svelte.ts';

const SOURCE = 'Demo referrals.csv';

/** It is not among the demo's notes. */
export const DEMO_NOTE = `Dear colleague,

Please see this 67-year-old retired bus driver. For two months she has had a tight chest on climbing the stairs, which eases when she rests. Last week she also noticed palpitations and nearly fainted in the garden.

She takes ramipril and has an old knee injury. There is a soft murmur, and today's ECG shows atrial fibrillation.

Thank you for your help.`;

async function demoFile(name: string): Promise<Blob> {
  const response = await fetch(`demo/${name}`).catch(() => undefined);
  if (!response?.ok) throw new UserError('The demo could not be fetched; reload the page.');
  return response.blob();
}

/** Opens the demo project, making it if there is none. The page must have no project yet. */
export async function openDemo(report: Report): Promise<void> {
  const earlier = (await callProject(({ library }) => library.list())).find(({ demo }) => demo);
  const reopened = earlier && (await callProject(({ library }) => library.open(earlier.id)));
  if (reopened) return project.adopt(reopened);

  const source = { name: SOURCE, blob: await demoFile('referrals.csv') };
  const demo = { name: 'Demo referrals', demo: true, stored: true };
  await project.adopt(await callProject(({ intake }) => intake.create(demo, source, {}, report)));
}

/** Where the ready-made model's base is out of reach, the baseline is trained in its place. */
export async function addDemoModel(report: Report): Promise<void> {
  const run = await readyMade(report).catch(async (error: unknown) => {
    if (!isMissingBase(error)) throw error;
    const method = 'baseline';
    const trained = await call(({ training }) =>
      training.train({ method }, options.device, report),
    );
    return { ...trained, name: 'Word counts only (no base model)' };
  });
  await runs.add(run);
}

async function readyMade(report: Report): Promise<NewRun> {
  const [zip, findings] = await Promise.all(['model.zip', 'findings.json'].map(demoFile));
  const file = new File([zip], 'The demo model');
  return {
    ...(await call(({ use }) => use.openModel(file, options.device, report))),
    name: 'Demo model',
    source: SOURCE,
    demo: true,
    findings: JSON.parse(await findings.text()) as Findings,
  };
}
