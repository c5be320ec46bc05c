import { defineConfig } from '@playwright/test';
import { INTRANET_RULE } from './e2e/testing/intranet.ts';
import { CHROMIUM_ARGS, findChromium } from './scripts/chromium.js';
import { findFirefox, FIREFOX_PREFERENCES } from './scripts/firefox.js';
import { QUICK_COMPILING } from './src/tensor/testing/dawn.ts';

const DISABLED_FEATURES = [
  // Chromium loads these pages for each window's address bar, at nearly a CPU-second a test.
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  // Playwright's own, as of 1.66, since a second --disable-features replaces the first.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

/** The tests drive the built app, so run `npm run build` first. */
export default defineConfig({
  testDir: 'e2e',
  // One test's waits are another's turn. No more, since a test may train on every core.
  workers: 3,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    // Its background caching would race with a test's own downloads. The hosts' tests allow it.
    serviceWorkers: 'block',
    viewport: { width: 1366, height: 768 },
    launchOptions: {
      executablePath: findChromium(),
      args: [
        ...CHROMIUM_ARGS,
        `--${QUICK_COMPILING}`,
        INTRANET_RULE,
        `--disable-features=${DISABLED_FEATURES.join()}`,
      ],
    },
  },
  projects: [
    { name: 'app', testIgnore: '*.{firefox,hub,package}.spec.ts' },
    {
      name: 'firefox',
      testMatch: '*.firefox.spec.ts',
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: findFirefox(), firefoxUserPrefs: FIREFOX_PREFERENCES },
      },
    },
    { name: 'hub', testMatch: '*.hub.spec.ts', workers: 2 },
    // Each installs the package, and a git install builds it too.
    { name: 'package', testMatch: '*.package.spec.ts', timeout: 1_200_000, workers: 1 },
  ],
});
