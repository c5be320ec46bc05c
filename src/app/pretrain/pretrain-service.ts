/** Adapts a base model to the project's notes. It is in the engine worker. */
import { CARD_FILE, zipModel } from '../../tasks/archive.ts';
import { parsePretrainOptions, type PretrainOptions } from '../../tasks/pretrain/options.ts';
import { pretrainCard } from '../../tasks/pretrain/wording.ts';
import type { ModelFiles } from '../../tasks/types.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { Report } from '../worker/protocol.ts';
import type { Workbench } from '../worker/workbench.ts';
import type { Adapted } from './records.ts';

export class PretrainService {
  constructor(private readonly bench: Workbench) {}

  /**
   * Stores the result among the base models. If that fails, the run can still be resumed.
   * @param request the options of a new run, or `resume` for the one that was cut short
   */
  run(
    request: PretrainOptions | 'resume',
    device: DeviceOptions,
    report: Report,
  ): Promise<Adapted & { unsaved: boolean }> {
    const { bench } = this;
    return bench.jobs.run(async (monitor) => {
      const records = bench.project.pretraining;
      if (request !== 'resume') parsePretrainOptions(request);
      const { options, documents, state, project } =
        request === 'resume' ? await records.resume() : await records.begin(request);
      const { model } = parsePretrainOptions(options);
      await bench.useBase(model, monitor);
      const { learnedFrom = [] } = await bench.bases.require(model, monitor);
      // Saved models and kits carry this name, and a project's may be that of a patient's file.
      const name = await this.freeName(`${model.replace(/^.*\//, '')} adapted`);
      bench.unload();
      const { pretrain } = await import('../../tasks/pretrain/pretrain.ts');
      const { files, report } = await pretrain(await bench.engine(device), documents, options, {
        ...monitor,
        resume: state,
        onState: (each) => records.keep(each),
      });

      const folder = Object.entries(files).map(
        ([file, bytes]) => new File([bytes as Uint8Array<ArrayBuffer>], file),
      );
      // A stop has shortened the run, and must not now lose it.
      const unstoppable = { ...monitor, signal: new AbortController().signal };
      const { kept } = await bench.bases.addFolder(name, folder, unstoppable, {
        store: project.stored,
        learnedFrom: [...learnedFrom, project.id],
      });
      const unsaved = project.stored && !kept;
      if (!unsaved) await records.finish({ name, report });
      return { name, report, unsaved };
    }, report);
  }

  /** The folder that `bedside pretrain` would have written. */
  zip({ name, report }: Adapted, progress: Report): Promise<Blob> {
    return this.bench.jobs.run(async (monitor) => {
      monitor.onProgress({ stage: 'exporting' });
      const files: ModelFiles = { [CARD_FILE]: new TextEncoder().encode(pretrainCard(report)) };
      for (const [file, blob] of (await this.bench.bases.require(name, monitor)).files) {
        files[file] = new Uint8Array(await blob.arrayBuffer());
        monitor.signal.throwIfAborted();
      }
      return new Blob([zipModel(files)], { type: 'application/zip' });
    }, progress);
  }

  private async freeName(wanted: string): Promise<string> {
    const taken = new Set((await this.bench.bases.list()).map(({ name }) => name));
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
    return name;
  }
}
