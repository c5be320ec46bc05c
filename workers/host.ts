/** The app's host. Its threads are files of the site, as its security policy requires. */
import { browserHost } from './browser-host.ts';

export const browserDeviceHost = browserHost(
  () => new Worker(new URL('./kernel-thread.ts', import.meta.url), { type: 'module' }),
);
