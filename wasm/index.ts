/**
 * The CPU kernels. Each takes a range of work (`from`, `to`) and the calling thread's scratch
 * memory, then its own arguments; `src/tensor/cpu/pool.ts` shares the ranges out between threads.
 * Addresses are in bytes. Loads may run a little past a tensor's end; stores never do.
 */
export { activate, activateGradient } from './activation';
export { adamW, squaredNorm } from './adamw';
export { attention, attentionScratch } from './attention';
export { attentionGradient, attentionGradientScratch } from './attention-gradient';
export { balance } from './balance';
export { scaleColumns, sumRows } from './columns';
export { crossEntropy, crossEntropyGradient } from './cross-entropy';
export { dropout } from './dropout';
export { feedbackWords, prepareFeedback } from './feedback';
export { linear, linearBlocks, linearScratch } from './linear';
export { matmul, matmulScratch, matmulTasks } from './matmul';
export { addNorm, addNormGradient } from './norm';
export { pack, packScratch, packedWords, unpack } from './pack';
export { rotary } from './rotary';
export { add, embed, embedGradient, pool, poolGradient } from './rows';
