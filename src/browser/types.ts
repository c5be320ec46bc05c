/** The library as a page sees it: Node's `Engine` and `Model`, with the work done in a worker. */
import type { Columns, Document } from '../data/document.ts';
import type { TaskName } from '../tasks/descriptions.ts';
import type { Generated, GenerateOptions } from '../tasks/generate.ts';
import type * as Core from '../tasks/types.ts';
import type { DeviceInfo, DeviceOptions, Recovery } from '../tensor/options.ts';

export interface EngineOptions extends DeviceOptions {
  /** The address of the folder that holds `checkpoints/`. The default is that of the page. */
  readonly site?: string | URL;
  /** Called as a base model arrives, and not at all for one that the browser has stored. */
  readonly onDownload?: (download: { readonly fraction?: number }) => void;
  /** Called when the engine has recovered from a fault of its device. */
  readonly onRecovery?: (recovery: Recovery) => void;
}

/** A worker cannot ask the page a question between two pieces of work, so there is no `pause`. */
export type Monitor = Omit<Core.Monitor, 'pause'>;

export interface Engine {
  /** The one in use now. A fault can change it. */
  readonly device: DeviceInfo;
  embed(texts: readonly string[], model?: string, monitor?: Monitor): Promise<Float32Array[]>;
  generate(
    prompts: readonly string[],
    options: GenerateOptions,
    monitor?: Monitor,
  ): Promise<Generated[]>;
  train<Name extends TaskName>(
    task: Name,
    documents: readonly Document[],
    options?: Record<string, unknown>,
    monitor?: Monitor,
    columns?: Columns,
  ): Promise<Core.Run<Name>>;
  load(
    files: Core.ModelFiles,
    baseName?: string,
    changes?: Record<string, unknown>,
  ): Promise<Model>;
  /** Ends the worker. Calls under way are rejected. */
  close(): void;
}

export interface Model<Name extends TaskName = TaskName> {
  readonly summary: Core.ModelSummary<Name>;
  is<Wanted extends Name>(...tasks: Wanted[]): this is Model<Wanted>;
  as<Wanted extends Name>(...tasks: Wanted[]): Model<Wanted>;
  predict(
    documents: readonly Document[],
    monitor?: Monitor,
    options?: Core.PredictOptions,
  ): Promise<Core.Prediction<Name>[]>;
  evaluate(documents: readonly Document[], monitor?: Monitor): Promise<Core.Evaluation<Name>>;
  dispose(): void;
}
