/** From a table of reports to a blind download, by way of corrections and a feature of one's own. */
import { readFileSync } from 'node:fs';
import { SafetensorsFile, writeSafetensors } from '../src/model/safetensors.ts';
import { startHub, tinyBert, withConfig } from '../src/node/testing/mock-hub.ts';
import { ANSWERING_CHECKPOINT } from '../src/tasks/qa/options.ts';
import { look } from './testing/look.ts';
import { expect, test as base } from './testing/test.ts';

/** The tiny model, with an answer head that favours no word. */
async function tinyReader() {
  const repo = withConfig(tinyBert(), { architectures: ['BertForQuestionAnswering'] });
  const file = await SafetensorsFile.open(new Blob([repo['model.safetensors']]), 'tiny');
  const tensors = {
    ...(await file.readAll()),
    'qa_outputs.weight': { shape: [2, 40], values: new Float32Array(80) },
    'qa_outputs.bias': { shape: [2], values: new Float32Array(2) },
  };
  return { ...repo, 'model.safetensors': Buffer.from(writeSafetensors(tensors)) };
}

const test = base.extend({
  async env({ env }, use) {
    const hub = await startHub({ [ANSWERING_CHECKPOINT]: await tinyReader() });
    await use({ ...env, HF_ENDPOINT: hub.url });
    hub.stop();
  },
});

const REPORTS = `id,text
Zq1,The marrow was sampled from the hip. Pain: chest.
Zq0,
Zq2,Blasts are 12% of cells. Pain: knee.
Zq3,Blasts 3% in the blood. The marrow has 40% blasts. Pain: pending.`;

test('read reports, correct one, add a feature and download blind', async ({ app, page }, info) => {
  const grid = page.getByRole('grid');
  const pane = page.getByRole('region', { name: 'Chosen result' });
  const cells = (id: string) => grid.getByRole('row', { name: id }).getByRole('gridcell');

  await app.addNotes(REPORTS);
  await app.button('Pathology features').click();
  await app.link('Continue to Features').click();
  await page.getByRole('checkbox', { name: /Breast/ }).uncheck();
  await page.getByRole('checkbox', { name: /Haematology/ }).check();
  await look(page, 'Packs');
  await app.button('Read the reports').click();
  await expect(cells('Zq3')).toHaveText([/40/], { timeout: 60_000 });
  await expect(grid.getByRole('rowheader').last()).toHaveText('Zq1');

  await app.button('Add a feature').click();
  await page.getByLabel('Name', { exact: true }).fill('Pain');
  await page.getByLabel('Class 1', { exact: true }).fill('Chest');
  await page.getByLabel('Class 2', { exact: true }).fill('Knee');
  await look(page, 'Add a feature');
  await app.button('Save and read again').click();
  await expect(cells('Zq2')).toHaveText([/12/, /Knee/], { timeout: 60_000 });
  await cells('Zq3').first().click();
  await expect(pane.locator('blockquote')).toHaveText('The marrow has 40% blasts');
  await expect(pane).toContainText('The most severe of several results');
  await look(page, 'Grid');

  await page.keyboard.press('ArrowRight');
  await expect(pane.getByRole('heading')).toHaveText('Pain: not present');
  await page.keyboard.press('2');
  await expect(cells('Zq3').last()).toHaveText(/Knee\s+✓/);
  await page.getByRole('slider', { name: 'Least answer score' }).press('End');
  await expect(cells('Zq2')).toHaveText([/not present/, /not present/]);

  await page.reload();
  await app.button('Download').click();
  await page.getByLabel('Row numbers in place of ids').check();
  const path = info.outputPath('features.csv');
  await app.saved(() => app.button('CSV').click(), path);
  const lines = readFileSync(path, 'utf8').trim().split(/\r?\n/);
  expect(lines).toEqual([
    'id,blasts,blasts.answerScore,blasts.classScore,pain,pain.answerScore,pain.classScore',
    expect.stringMatching(/^1(,not present,[\d.]+,[\d.]+){2}$/),
    expect.stringMatching(/^3(,not present,[\d.]+,[\d.]+){2}$/),
    expect.stringMatching(/^4,not present,[\d.]+,[\d.]+,Knee,1,1$/),
  ]);
});
