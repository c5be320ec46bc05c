import { expose } from 'comlink';
import { browserDeviceHost } from '../../workers/host.ts';
import { trainingSides } from '../gpu/training-sides.ts';

expose(trainingSides(browserDeviceHost));
