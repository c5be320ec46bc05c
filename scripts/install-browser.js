/** Makes sure that the tests have a Chromium: one already here, or Playwright's, or the system's. */
import { existsSync } from 'node:fs';
import { tryEach } from './bootstrap.js';
import { findChromium } from './chromium.js';

const INSTALLS =
  process.getuid?.() === 0
    ? [
        'npx playwright install --no-shell chromium && npx playwright install-deps chromium',
        ...['chromium-headless-shell', 'chromium'].map(
          (name) => `apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y ${name}`,
        ),
        'dnf install -y chromium',
      ]
    : ['npx playwright install --no-shell chromium'];

if (!findChromium()) await tryEach(INSTALLS);

const chromium = findChromium();
if (!chromium || !existsSync(chromium)) {
  console.error('The tests need Chrome or Chromium; install one, or name it in CHROME_PATH.');
  process.exit(1);
}
