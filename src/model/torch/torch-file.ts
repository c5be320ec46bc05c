/** A state dictionary written by `torch.save`, such as pytorch_model.bin. */
import type { Bytes } from '../../data/table.ts';
import { brokenFileError, noTensorError, type TensorFile } from '../tensor-file.ts';
import { openContainer } from './containers.ts';
import { sizeOf, View } from './state.ts';

export async function openTorchFile(file: Bytes, name: string): Promise<TensorFile> {
  const { state, start } = await openContainer(file, name);
  if (!(state instanceof Map)) throw brokenFileError(name, 'holds no dictionary of tensors');
  return {
    name,
    keys: () =>
      [...state].flatMap(([key, view]) =>
        typeof key === 'string' && view instanceof View && view.storage.type.float ? [key] : [],
      ),
    has: (key) => state.get(key) instanceof View,
    async read(key) {
      const view: unknown = state.get(key);
      const float = view instanceof View && view.storage.type.float;
      if (!float) throw noTensorError(name, key);
      // With a stride of 0, a few bytes could stand for a tensor of any size.
      if (view.size > file.size) throw brokenFileError(name, 'is damaged');
      const first = (await start(view.storage)) + view.offset * float.bytes;
      const span = await file.slice(first, first + view.span * float.bytes).arrayBuffer();
      return { shape: view.shape, values: inRowOrder(float.widen(span), view) };
    },
  };
}

/** Checkpoints converted from TensorFlow keep every projection as a transposed view. */
function inRowOrder(span: Float32Array, { shape, strides, size }: View): Float32Array {
  const isInOrder = shape.every(
    (length, axis) => length === 1 || strides[axis] === sizeOf(shape.slice(axis + 1)),
  );
  if (isInOrder || size === 0) return span;

  const values = new Float32Array(size);
  let done = 0;
  const copy = (axis: number, from: number): void => {
    const [length, stride] = [shape[axis], strides[axis]];
    if (axis < shape.length - 1) for (let i = 0; i < length; i++) copy(axis + 1, from + i * stride);
    else for (let i = 0; i < length; i++) values[done++] = span[from + i * stride];
  };
  copy(0, 0);
  return values;
}
