/** What the rows against Transformers.js share. */
import { isDeepStrictEqual } from 'node:util';
import type { PeerSetting } from '../browser/transformers.ts';
import type { Browser, Tab } from '../harness/browser.ts';
import { onnxDtypes, type Dtype } from '../harness/models.ts';
import type { Passage } from '../harness/notes.ts';
import { fastest } from '../harness/rounds.ts';
import type { Context } from '../harness/row.ts';
import { worstCosine } from '../shared/numbers.ts';

type PeerTab = Tab<'transformers'> & { readonly version: string };

/** Texts on which accuracy is measured. */
const CHECKED = 6;
const WARM_UP = 3;

export class TransformersPeer {
  readonly texts: string[];

  constructor(
    private readonly context: Context,
    private readonly browser: Browser,
    private readonly model: string,
    private readonly passages: readonly Passage[],
  ) {
    this.texts = passages.map(({ text }) => text);
  }

  /** Every way to run those of `dtypes` that the model comes in. */
  async settings(dtypes: readonly Dtype[], device: PeerSetting['device']): Promise<PeerSetting[]> {
    const runtimes = device === 'wasm' ? (['plain', 'asyncify'] as const) : (['asyncify'] as const);
    return (await onnxDtypes(this.model, dtypes)).flatMap((dtype) =>
      runtimes.map((runtime) => ({ dtype, runtime, device })),
    );
  }

  /** A warm tab, which is known to read the same tokens as Bedside. */
  async open(setting: PeerSetting): Promise<PeerTab> {
    const tab = await this.browser.tab('transformers');
    const version = await tab.api.open(this.model, setting, this.context.threads);
    const theirs = (await tab.api.tokenize(this.texts)).map((ids) => ids.slice(1, -1));
    const ours = this.passages.map(({ ids }) => ids);
    if (!isDeepStrictEqual(theirs, ours)) throw new Error('The two sides read different tokens.');
    await tab.api.embed(this.texts.slice(0, WARM_UP), 1);
    return { ...tab, version };
  }

  fastest(
    settings: readonly PeerSetting[],
    seconds: (tab: PeerTab) => Promise<number>,
  ): Promise<PeerSetting> {
    return fastest(settings, async (setting) => {
      const tab = await this.open(setting);
      // The first pass may still run on unoptimised WebAssembly.
      const best = Math.min(await seconds(tab), await seconds(tab));
      await tab.close();
      return best;
    });
  }

  /** Each side's worst cosine with the f32 ONNX model on the CPU. */
  async accuracy(ours: number[][], peer: number[][]): Promise<object> {
    const tab = await this.browser.tab('transformers');
    await tab.api.open(
      this.model,
      { dtype: 'fp32', runtime: 'plain', device: 'wasm' },
      this.context.threads,
    );
    const { value } = await tab.api.embed(this.texts.slice(0, CHECKED), 1).finally(tab.close);
    return {
      measure: 'worst cosine with f32 ONNX',
      ours: worstCosine(ours, value),
      peer: worstCosine(peer, value),
    };
  }
}
