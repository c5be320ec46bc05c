import { UserError } from '../../errors.ts';
import { callProject } from '../connection.ts';
import type { Report } from '../job.svelte.ts';
import { project } from './project.svelte.ts';

const NOTES = 'demo/referrals.csv';

/** Opens the demo project, making it if there is none. The page must have no project yet. */
export async function openDemo(report: Report): Promise<void> {
  const earlier = (await callProject(({ library }) => library.list())).find(({ demo }) => demo);
  const reopened = earlier && (await callProject(({ library }) => library.open(earlier.id)));
  if (reopened) return project.adopt(reopened);

  const response = await fetch(NOTES).catch(() => undefined);
  if (!response?.ok) throw new UserError('The demo could not be fetched; reload the page.');
  const source = { name: 'Demo referrals.csv', blob: await response.blob() };
  const demo = { name: 'Demo referrals', demo: true, stored: true };
  await project.adopt(await callProject(({ intake }) => intake.create(demo, source, {}, report)));
}
