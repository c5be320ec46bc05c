/** Reads a note through a template. Every window gets the whole template, and their readings are averaged. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Checkpoint } from '../../../model/checkpoint.ts';
import { cutWindows } from '../../../model/embeddings.ts';
import { encode, type Encoder } from '../../../model/encoder.ts';
import {
  hasLanguageHead,
  loadLanguageHead,
  type LanguageHead,
} from '../../../model/heads/language.ts';
import type { StoredTensors } from '../../../model/safetensors.ts';
import type { Tokens, Window } from '../../../model/sequence.ts';
import type { Random } from '../../../random.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { pool } from '../../../tensor/ops/pool.ts';
import { packSequences } from '../../../tensor/ops/sequences.ts';
import { HEAD_FILE } from '../../archive.ts';
import { damagedError } from '../../manifest.ts';
import type { SavedTensors } from '../../saved-tensors.ts';
import { GRADIENT_PASSES, gradientShares, type Differentiable } from '../gradient-shares.ts';
import type { ClassifyOptions } from '../options.ts';
import { groupTokens, type Reader } from '../reader.ts';
import { buildFrame, framed, readAt, type Frame } from './frame.ts';
import { templateSettings } from './settings.ts';

/**
 * What is read: the mask's state, that state as the language-model head transforms it, or the mean
 * of all states. A checkpoint with no such head, such as a sentence encoder, was last trained on that
 * mean, and its mask says little. Saved models hold an index into this list.
 */
const READINGS = ['mask', 'language', 'mean'] as const;
type Reads = (typeof READINGS)[number];

export class TemplateReader implements Reader, Differentiable {
  readonly encoder: Encoder;
  /** A language-model head's scores depend on the length of what it reads. */
  readonly unit: boolean;
  readonly sharePasses = GRADIENT_PASSES;

  /** Takes over the soft tokens, [count, wordWidth], and the language-model head. */
  private constructor(
    checkpoint: Checkpoint,
    readonly frame: Frame,
    private readonly window: number,
    private readonly reads: Reads,
    private readonly soft: Tensor2D | undefined,
    readonly language: LanguageHead | undefined,
  ) {
    const adapter = soft && {
      tensors: { soft },
      peftConfig: {},
      lowestLayer: 0,
      softTokens: { length: soft.shape[0], compute: () => soft },
    };
    this.encoder = { checkpoint, adapter, ...(reads !== 'mean' && { globalTokens: 0 }) };
    this.unit = !language;
  }

  static async create(checkpoint: Checkpoint, options: ClassifyOptions): Promise<TemplateReader> {
    const { parts, verbalizer } = templateSettings(options);
    const { frame, starts } = buildFrame(checkpoint, parts);
    const atMask = verbalizer === 'manual' ? 'language' : 'mask';
    const reads = hasLanguageHead(checkpoint) ? atMask : 'mean';
    const language = reads === 'language' ? await loadLanguageHead(checkpoint) : undefined;
    const soft =
      starts.length > 0
        ? tf.tidy(() => embed(checkpoint.weights.words, tf.tensor1d(starts, 'int32')))
        : undefined;
    return new TemplateReader(checkpoint, frame, options.window, reads, soft, language);
  }

  /** From its tokens rather than its text, so that a change of the default template changes no model. */
  static async restore(
    checkpoint: Checkpoint,
    window: number,
    saved: SavedTensors,
  ): Promise<TemplateReader> {
    const { config, weights } = checkpoint;
    const ids = Int32Array.from(saved.take('template.ids', [saved.all['template.ids']?.shape[0]]));
    const [note, read, reading] = Int32Array.from(saved.take('template.layout', [3]));
    const reads = READINGS[reading] as Reads | undefined;
    const count = ids.filter((id) => id < 0).length;
    const fits =
      ids.length < config.positions &&
      ids.every((id) => id >= -count && id < weights.words.shape[0]) &&
      Math.min(note, read) >= 0 &&
      Math.max(note - 1, read) < ids.length;
    if (!fits || !reads) throw damagedError(HEAD_FILE);
    const shape: [number, number] = [count, config.wordWidth];
    const values = count > 0 ? saved.take('template.soft', shape) : undefined;
    const language = reads === 'language' ? await loadLanguageHead(checkpoint) : undefined;
    const soft = values && tf.tensor2d(values, shape);
    return new TemplateReader(checkpoint, { ids, note, read }, window, reads, soft, language);
  }

  async stored(): Promise<StoredTensors> {
    const { frame, reads, soft } = this;
    const layout = Float32Array.of(frame.note, frame.read, READINGS.indexOf(reads));
    return {
      'template.ids': { shape: [frame.ids.length], values: Float32Array.from(frame.ids) },
      'template.layout': { shape: [layout.length], values: layout },
      ...(soft && { 'template.soft': { shape: soft.shape, values: await soft.data<'float32'>() } }),
    };
  }

  cut(ids: Int32Array): Window[] {
    const room = this.encoder.checkpoint.config.positions - this.frame.ids.length;
    return cutWindows(this.encoder, ids, Math.min(this.window, room));
  }

  tokens(window: Window): number {
    return this.frame.ids.length + window.length;
  }

  get textStart(): number {
    return this.frame.note;
  }

  sequenceOf(window: Window): Tokens {
    return framed(this.frame, window);
  }

  pooled(groups: readonly Window[][], noise?: Random): Tensor2D {
    const sequences = groups.flat().map((window) => this.sequenceOf(window));
    return this.readOff(encode(this.encoder, sequences, noise), groups);
  }

  readOff(states: Tensor2D, groups: readonly Window[][]): Tensor2D {
    if (this.reads === 'mean') {
      return pool(states, packSequences(groups.map((group) => groupTokens(this, group))));
    }
    let start = 0;
    const rows = groups.flat().map((window) => {
      const row = start + readAt(this.frame, window);
      start += this.tokens(window);
      return row;
    });
    const masks = embed(states, tf.tensor1d(rows, 'int32'));
    const read = this.language?.transform(masks) ?? masks;
    return pool(read, packSequences(groups.map(({ length }) => length)));
  }

  shares(...[{ ids }, directions, onBatch]: Parameters<Reader['shares']>): Promise<Float32Array[]> {
    return gradientShares(this, ids, directions, onBatch);
  }

  dispose(): void {
    this.soft?.dispose();
    this.language?.dispose();
  }
}
