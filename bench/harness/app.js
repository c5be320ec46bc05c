/** The built app in a tab of Chromium, for scripts that work it as a user does. Importing starts both. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.js';

const BIN = fileURLToPath(new URL('../../bin/bedside.js', import.meta.url));
const { values } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: '../shared/data' },
    port: { type: 'string', default: '4748' },
  },
});

export const { data } = values;
export const site = `http://127.0.0.1:${values.port}`;

const server = spawn(process.execPath, [BIN, 'app', '--port', values.port], {
  stdio: [0, 'pipe', 2],
});
process.on('exit', () => server.kill());
await once(/** @type {NodeJS.ReadableStream} */ (server.stdout), 'data');

export const browser = await chromium.launch({ executablePath: findChromium() });
export const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(1_200_000);

/** @param {string} name */
export const button = (name) => page.getByRole('button', { name, exact: true });

/** @param {string} name */
export const go = (name) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true }).click();

/**
 * @param {string} name of the button that opens the chooser
 * @param {Parameters<import('@playwright/test').FileChooser['setFiles']>[0]} files
 */
export async function choose(name, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(name).click()]);
  await chooser.setFiles(files);
}
