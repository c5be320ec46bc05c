/** Every pass, with the shared text that it builds on. */
import withActivation from './include/activation.wgsl?raw';
import withAttention from './include/attention.wgsl?raw';
import withAttentionGradient from './include/attention-gradient.wgsl?raw';
import withEachQuad from './include/each-quad.wgsl?raw';
import withProduct from './include/product.wgsl?raw';
import withReduce from './include/reduce.wgsl?raw';
import activate from './passes/activate.wgsl?raw';
import activateGradient from './passes/activate-gradient.wgsl?raw';
import adamw from './passes/adamw.wgsl?raw';
import addNorm from './passes/add-norm.wgsl?raw';
import addNormGradient from './passes/add-norm-gradient.wgsl?raw';
import attention from './passes/attention.wgsl?raw';
import attentionDeltas from './passes/attention-deltas.wgsl?raw';
import attentionKeyGradient from './passes/attention-key-gradient.wgsl?raw';
import attentionQueryGradient from './passes/attention-query-gradient.wgsl?raw';
import copyRows from './passes/copy-rows.wgsl?raw';
import crossEntropy from './passes/cross-entropy.wgsl?raw';
import crossEntropyGradient from './passes/cross-entropy-gradient.wgsl?raw';
import dropout from './passes/dropout.wgsl?raw';
import embed from './passes/embed.wgsl?raw';
import embedGradient from './passes/embed-gradient.wgsl?raw';
import pool from './passes/pool.wgsl?raw';
import poolGradient from './passes/pool-gradient.wgsl?raw';
import productSplit from './passes/product-split.wgsl?raw';
import productTiled from './passes/product-tiled.wgsl?raw';
import rotary from './passes/rotary.wgsl?raw';
import scaleColumns from './passes/scale-columns.wgsl?raw';
import squareSums from './passes/square-sums.wgsl?raw';
import sumRows from './passes/sum-rows.wgsl?raw';
import { Shader } from './shader.ts';

export const SHADERS = {
  activate: new Shader('activate', withEachQuad, withActivation, activate),
  activateGradient: new Shader('activate-gradient', withEachQuad, withActivation, activateGradient),
  adamw: new Shader('adamw', withReduce, adamw),
  addNorm: new Shader('add-norm', withReduce, addNorm),
  addNormGradient: new Shader('add-norm-gradient', withReduce, addNormGradient),
  attention: new Shader('attention', withAttention, attention),
  attentionDeltas: new Shader('attention-deltas', attentionDeltas),
  attentionKeyGradient: new Shader(
    'attention-key-gradient',
    withAttention,
    withAttentionGradient,
    attentionKeyGradient,
  ),
  attentionQueryGradient: new Shader(
    'attention-query-gradient',
    withAttention,
    withAttentionGradient,
    attentionQueryGradient,
  ),
  copyRows: new Shader('copy-rows', withEachQuad, copyRows),
  crossEntropy: new Shader('cross-entropy', withReduce, crossEntropy),
  crossEntropyGradient: new Shader('cross-entropy-gradient', withEachQuad, crossEntropyGradient),
  dropout: new Shader('dropout', withEachQuad, dropout),
  embed: new Shader('embed', withEachQuad, embed),
  embedGradient: new Shader('embed-gradient', withEachQuad, embedGradient),
  pool: new Shader('pool', withEachQuad, pool),
  poolGradient: new Shader('pool-gradient', withEachQuad, poolGradient),
  productSplit: new Shader('product-split', withProduct, withActivation, productSplit),
  productTiled: new Shader('product-tiled', withProduct, withActivation, productTiled),
  rotary: new Shader('rotary', withEachQuad, rotary),
  scaleColumns: new Shader('scale-columns', withEachQuad, scaleColumns),
  squareSums: new Shader('square-sums', withReduce, squareSums),
  sumRows: new Shader('sum-rows', sumRows),
};
