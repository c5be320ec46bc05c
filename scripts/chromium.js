/** Finds a Chromium for the tests and benchmarks, and the software GPU that ships inside it. */
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { chromium as playwright } from '@playwright/test';

// The shell has no windows to set up, which saves each test about a CPU-second.
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const ICD_FILE = 'vk_swiftshader_icd.json';

/** WebGPU even without a graphics card, and none of the browser's own network traffic. */
export const CHROMIUM_ARGS = [
  '--enable-unsafe-webgpu',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-pings',
];

/** @returns {string | undefined} the executable; CHROME_PATH overrides the search */
export function findChromium() {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROME_PATH) return CHROME_PATH;
  const windowsRoots = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA];
  return [
    ...PATH.split(delimiter).flatMap((folder) => COMMANDS.map((name) => join(folder, name))),
    ...['Google Chrome', 'Chromium'].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].flatMap(
      (path) => windowsRoots.flatMap((root) => (root ? [join(root, path)] : [])),
    ),
    playwright.executablePath(),
  ].find((path) => existsSync(path));
}

/**
 * The value of VK_ICD_FILENAMES that gives Dawn a software adapter.
 * @param {string} chromium
 * @returns {string} a path that may not exist outside Linux, where Dawn does not need Vulkan
 */
export function swiftShaderIcd(chromium) {
  const folder = dirname(realpathSync(chromium));
  // Linux distributions put a launcher in bin/ and the browser under lib/.
  const candidates = [
    '.',
    '../lib/chromium',
    '../lib/chromium-browser',
    '../lib64/chromium-browser',
  ].map((relative) => join(folder, relative, ICD_FILE));
  return candidates.find((path) => existsSync(path)) ?? candidates[0];
}

/**
 * The variables that let Dawn run on SwiftShader. They must be set before its process starts.
 * @param {string} chromium
 * @returns {Record<string, string>}
 */
export function swiftShaderEnv(chromium) {
  const icd = swiftShaderIcd(chromium);
  // Chromium also brings the Vulkan loader, which a machine without a GPU seldom has.
  const libraries = [process.env.LD_LIBRARY_PATH, dirname(icd)].filter(Boolean);
  return { VK_ICD_FILENAMES: icd, LD_LIBRARY_PATH: libraries.join(delimiter) };
}
