/**
 * Puts fused ops on the TensorFlow.js tape. Left alone, the tape holds every saved tensor and every
 * intermediate gradient until the backward pass ends. Here each op's are freed as soon as the pass
 * has moved beyond it, which halves a step's memory and keeps what remains in the cache.
 */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor } from '@tensorflow/tfjs';

/** Gives a thunk for each input. The tape calls only those that lead to a trainable tensor. */
type Backward<Output, Saved> = (dy: Output, saved: Saved) => Record<string, () => Tensor>;

interface Recording {
  /** Everything that ops have saved. */
  readonly saved: Tensor[];
  /** What the last op of the backward pass was using. */
  spent: Tensor[];
}

const FUSED = 'Fused';
let recording: Recording | undefined;

tf.registerGradient({
  kernelName: FUSED,
  gradFunc: (dy, _saved, attrs) =>
    (attrs as unknown as { backward: Backward<Tensor, void> }).backward(dy as Tensor),
});

/** Each back end calls this once, with the name that it is registered under. */
export function registerFusedKernel(backendName: string): void {
  if (tf.getKernel(FUSED, backendName)) return;
  tf.registerKernel({
    kernelName: FUSED,
    backendName,
    kernelFunc: ({ attrs, backend }) => {
      const { dataId, shape, dtype } = (attrs as unknown as { output: Tensor }).output;
      (backend as tf.KernelBackend).incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
}

/** Whether a backward pass may follow, so that an op must keep what its gradient needs. */
export function isRecording(): boolean {
  return recording !== undefined;
}

/** Runs fused ops that no gradient will pass through, so that they save nothing. */
export function offTape<T>(compute: () => T): T {
  const tape = recording;
  recording = undefined;
  try {
    return compute();
  } finally {
    recording = tape;
  }
}

/** Declares that `output` came from `inputs`. `saved` stays alive until `backward` has run. */
export function record<Output extends Tensor, Saved extends Record<string, Tensor>>(
  output: Output,
  inputs: Record<string, Tensor | undefined>,
  saved: Saved,
  backward: Backward<Output, Saved>,
): Output {
  const tape = recording;
  if (!tape) return output;
  const handles = Object.entries(saved).map(([name, tensor]) => [name, retain(tensor)] as const);
  const held = handles.map(([, handle]) => handle);
  tape.saved.push(...held);
  const attrs = {
    output,
    backward: (dy: Output) => {
      tf.dispose(tape.spent);
      tape.spent = [dy, ...held];
      return backward(dy, Object.fromEntries(handles) as Saved);
    },
  };
  const present = Object.entries(inputs).filter(([, input]) => input !== undefined);
  const recorded = tf
    .engine()
    .runKernel<Output>(
      FUSED,
      Object.fromEntries(present) as tf.NamedTensorMap,
      attrs as unknown as tf.NamedAttrMap,
    );
  output.dispose();
  return recorded;
}

/** A second handle on a tensor's data, which no `tf.tidy` frees and the tape does not see. */
function retain(tensor: Tensor): Tensor {
  tf.backend().incRef(tensor.dataId);
  return tf.keep(tf.engine().makeTensorFromTensorInfo(tensor));
}

/** The value of `loss`, and its gradient with respect to each of `parameters`. */
export function differentiate(
  loss: () => Scalar,
  parameters: readonly Tensor[],
): { value: Scalar; gradients: Tensor[] } {
  const tape: Recording = { saved: [], spent: [] };
  recording = tape;
  try {
    const { value, grads } = tf.engine().gradients(loss, [...parameters]);
    // A parameter that the loss does not reach has no entry.
    const gradients = parameters.map(
      (parameter, i) => (grads[i] as Tensor | undefined) ?? tf.zerosLike(parameter),
    );
    return { value, gradients };
  } catch (error) {
    // TensorFlow.js frees what its own ops have saved only when the pass succeeds.
    const { state } = tf.engine();
    tf.dispose(state.activeTape?.map(({ saved }) => saved ?? []));
    throw error;
  } finally {
    recording = undefined;
    tf.dispose(tape.saved);
  }
}

/** Runs `compute` on the first call only, for gradients that several inputs share. */
export function shared<T extends tf.TensorContainer>(compute: () => T): () => T {
  let result: T | undefined;
  return () => {
    if (result === undefined) {
      result = compute();
      // Each thunk runs in a `tf.tidy` of its own, which would free the result before the next.
      const tensors = tf.tensor_util.getTensorsInContainer(result).map((tensor) => tf.keep(tensor));
      recording?.saved.push(...tensors);
      recording?.spent.push(...tensors);
    }
    return result;
  };
}
