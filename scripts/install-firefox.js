/** Makes sure that the tests have a Firefox: one already here, or the system's. */
import { existsSync } from 'node:fs';
import { tryEach } from './bootstrap.js';
import { findFirefox } from './firefox.js';

const AS_ROOT = [
  'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends firefox-esr',
  'dnf install -y firefox',
];

if (!findFirefox() && process.getuid?.() === 0) await tryEach(AS_ROOT);

const firefox = findFirefox();
if (!firefox || !existsSync(firefox)) {
  console.error('This test needs Firefox; install it, or name it in FIREFOX_PATH.');
  process.exit(1);
}
