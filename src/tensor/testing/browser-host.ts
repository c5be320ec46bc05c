import { browserDeviceHost } from '../../../workers/host.ts';

export const testHost = browserDeviceHost;
