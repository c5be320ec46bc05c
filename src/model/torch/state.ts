/** The allow-list: all that a pickled state dictionary may name, and what each name stands for here. */
import { FLOATS, type FloatType } from '../floats.ts';
import type { PickleRules } from './unpickle.ts';

const MAX_RANK = 8;
const MAX_KEY_LENGTH = 100;

class StorageType {
  /** @param float Absent for integers, which are buffers such as position ids, and never read. */
  constructor(
    readonly bytes: number,
    readonly float?: FloatType,
  ) {}
}

/** A flat array that lies elsewhere in the file. Tensors may share one. */
export class Storage {
  constructor(
    readonly key: string,
    readonly type: StorageType,
    readonly length: number,
  ) {}

  get byteLength(): number {
    return this.length * this.type.bytes;
  }
}

/** Its offset and strides count elements. */
export class View {
  readonly size: number;
  /** The elements from its first to its last, with any that it steps over. */
  readonly span: number;

  constructor(
    readonly storage: Storage,
    readonly offset: number,
    readonly shape: number[],
    readonly strides: number[],
  ) {
    this.size = sizeOf(shape);
    this.span = this.size && shape.reduce((sum, size, i) => sum + (size - 1) * strides[i], 1);
  }
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function areCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.length <= MAX_RANK && value.every(isCount);
}

/** The seventh argument is there only for a view that negates or conjugates its storage. */
function rebuildTensor([storage, offset, shape, strides, , , flags]: unknown[]): View | undefined {
  if (!(storage instanceof Storage) || !isCount(offset) || flags) return undefined;
  if (!areCounts(shape) || !areCounts(strides) || shape.length !== strides.length) return undefined;
  // Copies, because the pickle can go on changing its own lists.
  const view = new View(storage, offset, [...shape], [...strides]);
  return view.size === 0 || offset + view.span <= storage.length ? view : undefined;
}

/** Python 3 fills it afterwards, and Python 2 passes a list of pairs. */
function orderedDict([pairs = []]: unknown[]): Map<unknown, unknown> | undefined {
  if (!Array.isArray(pairs) || !pairs.every(Array.isArray)) return undefined;
  // Emptying the list means that a pickle cannot have it copied again and again.
  return new Map(pairs.splice(0) as [unknown, unknown][]);
}

function floatStorage(float: FloatType): StorageType {
  return new StorageType(float.bytes, float);
}

const ALLOWED = new Map<string, unknown>([
  ['collections.OrderedDict', orderedDict],
  ['torch._utils._rebuild_tensor', rebuildTensor],
  ['torch._utils._rebuild_tensor_v2', rebuildTensor],
  ['torch._utils._rebuild_parameter', ([tensor]: unknown[]) => tensor],
  ['torch.DoubleStorage', floatStorage(FLOATS.F64)],
  ['torch.FloatStorage', floatStorage(FLOATS.F32)],
  ['torch.HalfStorage', floatStorage(FLOATS.F16)],
  ['torch.BFloat16Storage', floatStorage(FLOATS.BF16)],
  ['torch.LongStorage', new StorageType(8)],
  ['torch.IntStorage', new StorageType(4)],
  ['torch.ShortStorage', new StorageType(2)],
  ['torch.CharStorage', new StorageType(1)],
  ['torch.ByteStorage', new StorageType(1)],
  ['torch.BoolStorage', new StorageType(1)],
]);

/** The rules for one file. They note the storages that it refers to. */
export class StateRules implements PickleRules {
  readonly allowed = ALLOWED;
  readonly storages = new Map<unknown, Storage>();

  /** As in PyTorch, the first mention of a key settles its type and length. */
  persistent(id: unknown): Storage | undefined {
    if (!Array.isArray(id)) return undefined;
    const [kind, type, key, , length, partOfAnother] = id as unknown[];
    if (kind !== 'storage' || !(type instanceof StorageType) || partOfAnother) return undefined;
    if (typeof key !== 'string' || key.length > MAX_KEY_LENGTH || !isCount(length))
      return undefined;
    if (!this.storages.has(key)) this.storages.set(key, new Storage(key, type, length));
    return this.storages.get(key);
  }
}
