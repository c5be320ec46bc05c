import { nodeHost } from '../../node/host.ts';

export const testHost = nodeHost();
