/** The built app's part of a kit. It may be taken from another kit, whose marks then come off. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { hex, integrityOf, type Contents } from './contents.ts';
import { APP_FILES, KIT_META, SERVICE_WORKER, type KitKind } from './marks.ts';

/** Undefined if the app has no such file. */
export type ReadAppFile = (path: string) => Promise<Uint8Array | undefined>;

const PAGE = 'index.html';
/** The demos' fictional notes, and the models that learned from them. */
const DEMOS = 'demo/';
const META = new RegExp(`<meta name="${KIT_META}"[^>]*>`);
/** workers/service-worker.ts takes this list in place of the build's. */
const LIST = 'self.KIT_FILES=';

const appFiles = z.array(z.object({ url: z.string(), integrity: z.string().optional() }));

function damagedError(path: string): UserError {
  return new UserError(
    `The app's own ${path} is missing or has been changed, so it cannot go into a kit; install or copy Bedside again.`,
  );
}

function textOf(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}

/** Adds all but the service worker, which lists the rest. */
export async function addApp(kit: Contents, read: ReadAppFile, kind: KitKind): Promise<void> {
  const list = textOf(await read(APP_FILES));
  const listed = appFiles.safeParse(parseJson(list)).data;
  if (!listed) throw damagedError(APP_FILES);
  await kit.add(APP_FILES, list);
  for (const { url, integrity } of listed) {
    if (kind === 'use' && url.startsWith(DEMOS)) continue;
    const bytes = await read(url);
    const built = url === PAGE ? textOf(bytes).replace(META, '') : bytes;
    if (!built || (integrity && integrity !== integrityOf(await kit.digest(built)))) {
      throw damagedError(url);
    }
    const meta = `<meta name="${KIT_META}" content="${kind}">`;
    await kit.add(url, typeof built === 'string' ? built.replace('</head>', `${meta}$&`) : built);
  }
}

/** Adds the service worker, which keeps the files so far for use offline. */
export async function addServiceWorker(kit: Contents, read: ReadAppFile): Promise<void> {
  const given = textOf(await read(SERVICE_WORKER));
  const built = given.startsWith(LIST) ? given.slice(given.indexOf('\n') + 1) : given;
  if (!built.includes('KIT_FILES')) throw damagedError(SERVICE_WORKER);
  // It keeps itself too, so that a kit can be made with the network off.
  const files = [...kit.offline(), { url: SERVICE_WORKER, revision: hex(await kit.digest(built)) }];
  await kit.add(SERVICE_WORKER, `${LIST}${JSON.stringify(files)};\n${built}`);
}
