import '../src/app/jitless.ts';
import { expose } from 'comlink';
import { LibraryService } from '../src/browser/service.ts';
import { browserHost } from './browser-host.ts';
import KernelThread from './kernel-thread.ts?worker&inline';

expose(new LibraryService(browserHost(() => new KernelThread())));
