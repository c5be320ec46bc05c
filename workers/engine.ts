import '../src/app/jitless.ts';
import { expose } from 'comlink';
import { Service } from '../src/app/worker/service.ts';
import { Workbench } from '../src/app/worker/workbench.ts';
import { browserDeviceHost } from './host.ts';

expose(new Service(new Workbench(browserDeviceHost)));
