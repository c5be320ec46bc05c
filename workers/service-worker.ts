/**
 * Keeps the built app's own files, and no others, so that it opens with the network off. Base models
 * pass it by, on their way to IndexedDB. It also sends the headers that a static host may not.
 */
import { addPlugins, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { SECURITY_HEADERS } from '../src/headers.ts';

/** TypeScript cannot hold the DOM's types and a service worker's in one program. */
declare const self: {
  readonly __WB_MANIFEST: PrecacheEntry[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: true }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'activate' | 'message',
    listener: (event: MessageEvent & { waitUntil(work: Promise<void>): void }) => void,
  ): void;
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
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });

// So that the very first visit can go on offline, without a reload.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

/** Taking over deletes the old version's files, which another open tab may yet ask for. */
async function takeOverIfAlone(reply: MessagePort): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length === 1;
  reply.postMessage(alone);
  if (alone) await self.skipWaiting();
}

self.addEventListener('message', (event) => event.waitUntil(takeOverIfAlone(event.ports[0])));
