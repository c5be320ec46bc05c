/** Failures of a device, as against mistakes in what it was given. `supervisor.ts` recovers from them. */
import { UserError } from '../errors.ts';

export type FaultKind =
  /** The graphics card was reset or removed. */
  | 'lost'
  | 'memory'
  /** WebGPU refused some work. */
  | 'refused'
  /** The graphics card failed a check against the CPU. */
  | 'wrong'
  /** A result cannot be right, and either the device or the model is to blame. */
  | 'doubtful'
  /** A CPU thread trapped or died. */
  | 'thread';

/** Its message is for when nothing has helped. */
export class DeviceFault extends UserError {
  constructor(
    readonly kind: FaultKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function outOfMemory(cause: unknown): DeviceFault {
  return new DeviceFault(
    'memory',
    'Memory ran out (the CPU back end has at most 4 GB); choose a smaller model, a shorter window or fewer layers to train, or close other programs.',
    { cause },
  );
}

/** How V8, SpiderMonkey and JavaScriptCore say that an array or a WebAssembly memory cannot be had. */
const NO_MEMORY = /allocation failed|could not allocate|out of memory/i;

/** The fault that an error stands for, if any. */
export function faultOf(error: unknown): DeviceFault | undefined {
  if (error instanceof DeviceFault) return error;
  // Firefox throws a bare string.
  const isOwn =
    typeof error === 'string' ||
    (error instanceof Error && ['RangeError', 'InternalError'].includes(error.name));
  return isOwn && NO_MEMORY.test(String(error)) ? outOfMemory(error) : undefined;
}

export function isOutOfMemory(error: unknown): boolean {
  return faultOf(error)?.kind === 'memory';
}

export class NotFiniteError extends DeviceFault {
  constructor() {
    super(
      'doubtful',
      'The model gave numbers that are not finite, so its weights may be damaged; fetch or copy it and its base model again.',
    );
  }
}

/** The same steps would end the same way, so there is no use in resuming the run. */
export class DivergedError extends DeviceFault {
  constructor(step: number) {
    super('doubtful', `Training diverged by step ${step}; choose a lower learning rate.`);
  }
}

/** Every read from a device passes through this, so that no NaN reaches an answer, a state or a file. */
export function finite<Values extends ArrayLike<unknown>>(values: Values): Values {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'number' && !Number.isFinite(value)) throw new NotFiniteError();
  }
  return values;
}
