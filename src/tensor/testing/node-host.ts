import { openDawn } from '../../node/gpu.ts';
import { nodeHost } from '../../node/host.ts';
import { QUICK_COMPILING } from './dawn.ts';

export const testHost = { ...nodeHost(), gpu: () => openDawn([QUICK_COMPILING]) };
