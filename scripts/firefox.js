/** Finds a stock Firefox for the tests, which drive it over WebDriver BiDi. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The tests need only 127.0.0.1, so with no names resolved the browser can call nobody. */
export const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'dom.push.connection.enabled': false,
};

/** @returns {string | undefined} the executable; FIREFOX_PATH overrides the search */
export function findFirefox() {
  const { FIREFOX_PATH, PATH = '', PROGRAMFILES } = process.env;
  if (FIREFOX_PATH) return FIREFOX_PATH;
  return [
    ...PATH.split(delimiter).flatMap((folder) =>
      ['firefox-esr', 'firefox'].map((name) => join(folder, name)),
    ),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    ...(PROGRAMFILES ? [join(PROGRAMFILES, 'Mozilla Firefox/firefox.exe')] : []),
  ].find((path) => existsSync(path));
}
