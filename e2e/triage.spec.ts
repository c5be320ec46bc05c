/** From two tables to exported decisions, and back again from a project file. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { triageTables } from '../src/referrals/testing/tables.ts';
import { look } from './testing/look.ts';
import { storedRecords } from './testing/storage.ts';
import { expect, test } from './testing/test.ts';

test('train on referrals, mask a shortcut, work the queue and keep the decisions', async ({
  app,
  page,
}, info) => {
  const { keyboard } = page;
  const tables = triageTables();
  const referral = page.getByRole('region', { name: 'Referral', exact: true });
  const suggestion = page.getByRole('region', { name: 'Suggestion' });
  const queue = (name: string) =>
    page.getByRole('group', { name: 'Queues' }).getByRole('button', { name });
  const opened = async (patient: string, team: string) => {
    await expect(referral.getByRole('heading', { level: 2 })).toHaveText(patient);
    await expect(suggestion.getByRole('heading', { level: 2 })).toHaveText(team);
  };

  await app.addNotes(tables.notes);
  // Excel has taken the leading zeros off these, and they are dropped where notes go.
  await app.pickNotes(tables.referrals.replace(/,0+(?=\d)/g, ','), 'referrals.csv');
  await app.button('Add these referrals').click();
  await expect(app.heading('57 of 66 referrals can be learned from')).toBeVisible();
  await expect(page.getByRole('row', { name: /discharged within 14 days/ })).toContainText('6');
  await expect(app.heading('Bouncing between teams')).toBeVisible();
  await page.getByText(/^Rules:/).click();
  await page.getByLabel('Days to reject').fill('3');
  await keyboard.press('Tab');
  await expect(app.heading('63 of 66 referrals can be learned from')).toBeVisible();
  await page.getByLabel('Days to reject').fill('');
  await keyboard.press('Tab');
  await expect(app.heading('57 of 66 referrals can be learned from')).toBeVisible();
  await look(page, 'Data');

  await app.train({ Epochs: 1 });
  await expect(app.heading(/Gave the right team to \d+ of \d+ unseen referrals/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Scores by length' })).toContainText('Under 128');
  await app.link('Shortcuts').click();
  await page.getByRole('checkbox', { name: 'Larkfield House' }).check();
  await look(page, 'Shortcuts');
  await app.button('Mask 1 phrase and train again').click();
  await app.trained();
  await app.link('Shortcuts').click();
  await expect(page.getByRole('checkbox', { name: 'Larkfield House' })).toBeChecked();
  await expect(page.getByRole('rowheader', { name: 'Larkfield House' })).toHaveCount(0);
  await app.link('Errors').click();
  await page
    .getByRole('button', { name: /Labelled heart, model said heart: \d+ referral/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText('review in clinic');
  await expect(page.getByRole('dialog')).not.toContainText('later taken');
  await look(page, 'Errors');
  await keyboard.press('Escape');
  await app.link('Confidence').click();
  await expect(page.getByRole('table', { name: 'Calibration' })).toBeVisible();

  await app.link('Open the queue').click();
  await expect(page.getByText('Urgency and risk are not assessed')).toBeVisible();
  await opened('58', 'heart');
  await keyboard.press('e');
  await expect(referral.locator('.selected').first()).toBeVisible();
  await expect(
    referral.locator('mark', { hasText: /chest|heart|breath|pressure|blood/ }),
  ).not.toHaveCount(0);
  await keyboard.type('3rRash as well\n');
  await opened('59', 'joints');
  await keyboard.press('Enter');
  await opened('60', 'skin');
  await keyboard.press('u');
  await opened('59', 'joints');
  await keyboard.press('Enter');
  await opened('60', 'skin');
  await expect(referral).toContainText('Bounced by joints');
  await look(page, 'Triage');

  await keyboard.press('s');
  const similar = page.getByRole('list', { name: 'Most similar past cases' }).getByRole('button');
  await expect(similar).toHaveCount(5);
  await look(page, 'Similar');
  await similar.first().click();
  await expect(page.getByRole('dialog')).toContainText('review in clinic');
  await expect(page.getByRole('dialog')).not.toContainText('later taken');
  await keyboard.press('Escape');
  await referral.getByRole('heading', { level: 2 }).click();

  // The letter points to the team that has bounced this patient, so Enter alone records nothing.
  await keyboard.press('n');
  await page.getByLabel('Referral letter').fill('knee hip joint fracture fall '.repeat(8));
  await page.getByLabel('Patient ID').fill('0060');
  await expect(page.getByText('has 2 notes of this patient')).toBeVisible();
  await app.button('Add to the queue').click();
  await opened('60', 'joints');
  await expect(suggestion).toContainText('This team bounced');
  await referral.getByRole('heading', { level: 2 }).click();
  await keyboard.press('Enter');
  await keyboard.type('0\n');
  await expect(queue('Decided')).toContainText('3');
  expect(await app.violations()).toEqual([]);

  await app.button('New referral').click();
  await page.getByLabel('Referral letter').fill('pasted by mistake');
  await app.button('Add to the queue').click();
  await expect(referral.getByRole('heading', { level: 2 })).toHaveText('Letter 2');
  await referral.getByRole('button', { name: 'Delete' }).click();
  await look(page, 'Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await opened('60', 'skin');

  const decisions = async (name: string) => {
    await app.saved(() => app.button('CSV').click(), info.outputPath(name));
    const text = readFileSync(info.outputPath(name), 'utf8').trim();
    return Papa.parse(text, { header: true }).data;
  };
  const made = await decisions('first.csv');
  expect(made).toMatchObject([
    {
      id: 'r57',
      team: 'skin',
      decision: 'overridden',
      suggested_team: 'heart',
      reason: 'Rash as well',
    },
    { id: 'r58', team: 'joints', decision: 'accepted', model: 'Run 2' },
    {
      id: 'Letter 1',
      team: 'Another service',
      earlier_bounces: 'joints',
      flagged_for_review: 'true',
    },
  ]);

  await app.go('Start');
  const file = info.outputPath('project.bedside');
  const project = page.getByRole('listitem', { name: 'notes', exact: true });
  await project.getByRole('button', { name: 'Export' }).click();
  await app.saved(() => app.button('Save the file').click(), file);
  await project.getByRole('button', { name: 'Delete' }).click();
  await app.button('Delete').click();
  await expect.poll(() => storedRecords(page).catch(() => {})).toMatchObject({ records: [] });
  await app.link('Open a project file').click();
  await app.pick('Choose a project file', file);
  await expect(app.heading('57 of 67 referrals can be learned from')).toBeVisible();
  await app.go('Triage');
  await expect(queue('Waiting')).toContainText('1');
  expect(await decisions('second.csv')).toEqual(made);
});
