import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { TINY_BERT } from '../src/node/testing/mock-hub.ts';
import { look } from './testing/look.ts';
import { startServer } from './testing/servers.ts';

const MODEL = fileURLToPath(new URL('../src/tasks/fixtures/classify-v2.zip', import.meta.url));
const TOKEN = 'a-token-for-this-test';

test("the server's page asks for the token, and tries a request", async ({ page }) => {
  const command = ['serve', MODEL, '--model', TINY_BERT, '--device', 'cpu', '--threads', '1'];
  const server = await startServer({ ...process.env, BEDSIDE_TOKEN: TOKEN }, ...command);
  try {
    await page.goto(server.url);
    await page.getByLabel('Token').fill(TOKEN);
    await expect(page.getByLabel('Model')).toHaveValue('classify-v2');
    await page.getByRole('button', { name: 'Send' }).click();
    await expect(page.getByRole('status')).toContainText('200');
    await expect(page.getByLabel('Answer')).toContainText('"scores"');
    await look(page, 'serve');
  } finally {
    server.stop();
  }
});
