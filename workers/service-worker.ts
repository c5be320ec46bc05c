/**
 * Keeps the built app's own files, and no others, so that it opens with the network off. Base models
 * pass it by, on their way to IndexedDB. It also sends the headers that a static host may not.
 *
 * A new version never skips its wait: it would delete files that an open tab may yet ask for.
 */
import { addPlugins, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { SECURITY_HEADERS } from '../src/headers.ts';

/** TypeScript cannot hold the DOM's types and a service worker's in one program. */
declare const self: {
  readonly __WB_MANIFEST: PrecacheEntry[];
  /** A kit sets this ahead of the script: its models come in, and the demos may be left out. */
  readonly KIT_FILES?: PrecacheEntry[];
  readonly clients: { claim(): Promise<void> };
  addEventListener(type: 'activate', listener: () => void): void;
};

addPlugins([
  {
    async handlerWillRespond({ response }) {
      const secured = new Response(response.body, response);
      for (const [name, value] of Object.entries(SECURITY_HEADERS)) {
        secured.headers.set(name, value);
      }
      return secured;
    },
  },
]);
precacheAndRoute(self.KIT_FILES ?? self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });

// So that the very first visit can go on offline, without a reload. Not waited for: in Firefox it
// waits on the kernel threads, which never answer, and every request would wait with it.
self.addEventListener('activate', () => void self.clients.claim());
