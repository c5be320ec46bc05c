/**
 * Small networks over a phrase's frozen token states. A fused product first narrows the states, so
 * the stock ops of the layers see only a few columns. Only this file imports the layers package:
 * load it with `import()`.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import { initializers, layers, type RNN } from '@tensorflow/tfjs-layers';
import type { Random } from '../../random.ts';
import { dropout } from '../../tensor/ops/dropout.ts';
import { matmul } from '../../tensor/ops/matmul.ts';
import type { PhraseClassifier } from './methods.ts';
import type { States } from './token-states.ts';

export type NetworkName = Exclude<PhraseClassifier, 'similarity' | 'tuned'>;

type Initializer = ReturnType<typeof initializers.glorotUniform>;

const UNITS = 24;
const DROPOUT = 0.3;

/** From [phrases, tokens, UNITS] to a vector for each phrase. */
function bodyOf(name: NetworkName, drawn: () => Initializer): layers.Layer[] {
  const recurrent = { units: UNITS, kernelInitializer: drawn(), recurrentInitializer: drawn() };
  // Keras's default, the hard sigmoid, takes three stock ops where this takes one.
  const gated = { ...recurrent, recurrentActivation: 'sigmoid' } as const;
  switch (name) {
    case 'cnn':
      return [
        layers.conv1d({
          filters: UNITS,
          kernelSize: 3,
          padding: 'same',
          activation: 'relu',
          kernelInitializer: drawn(),
        }),
        layers.globalMaxPooling1d({}),
      ];
    case 'rnn':
      return [layers.simpleRNN(recurrent)];
    case 'gru':
      return [layers.gru(gated)];
    case 'lstm':
      return [layers.lstm(gated)];
    case 'bilstm':
      return [layers.bidirectional({ layer: layers.lstm(gated) as RNN, mergeMode: 'concat' })];
  }
}

export class Network {
  readonly tensors: readonly Tensor[];
  private readonly narrowing: Tensor2D;
  private readonly layers: readonly layers.Layer[];

  constructor(
    name: NetworkName,
    private readonly width: number,
    classes: number,
    random: Random,
  ) {
    const drawn = (): Initializer => initializers.glorotUniform({ seed: random.bits() });
    this.narrowing = drawn().apply([width, UNITS]) as Tensor2D;
    this.layers = [
      ...bodyOf(name, drawn),
      layers.dense({ units: classes, kernelInitializer: drawn() }),
    ];
    // A layer makes its weights when it is first applied.
    tf.tidy(() => void this.logits([new Float32Array(width)]));
    const weights = this.layers.flatMap((layer) => layer.trainableWeights);
    this.tensors = [this.narrowing, ...weights.map((weight) => weight.read())];
  }

  /**
   * [phrases, classes], for phrases of one length, so that nothing is padded.
   * @param noise Turns dropout on, and seeds it.
   */
  logits(phrases: readonly States[], noise?: Random): Tensor2D {
    const size = phrases[0].length;
    const values = new Float32Array(phrases.length * size);
    phrases.forEach((states, i) => values.set(states, i * size));
    const states = tf.tensor2d(values, [values.length / this.width, this.width]);
    const kept = noise ? dropout(states, { rate: DROPOUT, seed: noise.bits() }) : states;
    const narrow = tf.reshape(matmul(kept, this.narrowing), [phrases.length, -1, UNITS]);
    return this.layers.reduce((x, layer) => layer.apply(x) as Tensor, narrow) as Tensor2D;
  }

  dispose(): void {
    tf.dispose([...this.tensors]);
  }
}
