/** Chromium, with each side in a worker in a tab of its own. */
import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { CHROMIUM_ARGS, findChromium } from '../../scripts/chromium.js';
import { UserError } from '../../src/errors.ts';
import type { BedsideWorker } from '../browser/bedside.ts';
import type { Calls } from '../browser/page.ts';
import type { TokenizersWorker } from '../browser/tokenizers.ts';
import type { TrainingWorker } from '../browser/training.ts';
import type { TransformersWorker } from '../browser/transformers.ts';
import type { TrainingSides } from '../gpu/training-sides.ts';
import { scratchFolder } from './commands.ts';
import { installJavaScriptPeers } from './install.ts';
import { remote, type Remote } from './remote.ts';
import { say, type Context } from './row.ts';
import { serveSite, type Site } from './site.ts';

interface Workers {
  bedside: BedsideWorker;
  gpu: TrainingSides;
  tokenizers: TokenizersWorker;
  training: TrainingWorker;
  transformers: TransformersWorker;
}

type Name = keyof Workers;

const NEED_PEERS: readonly string[] = ['transformers', 'tokenizers'];

export interface Tab<N extends Name> {
  /** The worker starts at the first call. */
  readonly api: Remote<Workers[N]>;
  close(): Promise<void>;
}

export class Browser {
  private chromium!: BrowserContext;

  private constructor(
    readonly site: Site,
    private readonly profile: string,
  ) {}

  static async open(context: Context, workers: readonly Name[]): Promise<Browser> {
    if (workers.some((name) => NEED_PEERS.includes(name))) await installJavaScriptPeers();
    const browser = new Browser(await serveSite(context, workers), await scratchFolder(context));
    await browser.launch();
    context.defer(() => browser.chromium.close());
    return browser;
  }

  async tab<N extends Name>(worker: N): Promise<Tab<N>> {
    const page = await this.blankPage();
    await page.goto(`${this.site.url}?worker=${worker}`);
    return {
      api: remote((...call) => page.evaluate(([method, args]) => window.call(method, args), call)),
      close: () => page.close(),
    };
  }

  /** Milliseconds from the start of a new tab's navigation until its worker has answered `calls`. */
  async visit(worker: Name, calls: Calls): Promise<number> {
    const page = await this.blankPage();
    const query = new URLSearchParams({ worker, calls: JSON.stringify(calls) });
    await page.goto(`${this.site.url}?${query}`);
    return page.evaluate(() => window.answered).finally(() => page.close());
  }

  /** New processes on the same profile. */
  async restart(): Promise<void> {
    await this.chromium.close();
    await this.launch();
  }

  async processIds(): Promise<number[]> {
    const session = await this.chromium.browser()?.newBrowserCDPSession();
    if (!session) throw new Error('Chromium does not list its processes.');
    return (await session.send('SystemInfo.getProcessInfo')).processInfo.map(({ id }) => id);
  }

  private async launch(): Promise<void> {
    const executablePath = findChromium();
    if (!executablePath) throw new UserError('There is no Chromium; name one in CHROME_PATH.');
    // A profile on disk, because a private one keeps its storage in memory.
    this.chromium = await chromium.launchPersistentContext(this.profile, {
      executablePath,
      // Without a window, Chromium leaves the graphics card alone unless told.
      args: [...CHROMIUM_ARGS, '--enable-gpu'],
    });
  }

  private async blankPage(): Promise<Page> {
    const page = await this.chromium.newPage();
    page.on('console', (message) => {
      if (message.type() === 'error') say(`  browser: ${message.text()}`);
    });
    return page;
  }
}
