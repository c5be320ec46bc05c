/**
 * Reads Python's pickle format as data. Python would import and call whatever a pickle names; here a
 * name stands only for what the caller's allow-list gives for it, and any other is refused.
 */
import { UserError } from '../../errors.ts';
import { brokenFileError } from '../tensor-file.ts';

/** Lists and tuples are arrays, dictionaries are maps, and None is null. */
export interface PickleRules {
  /** By `module.name`. A pickle can call those that are functions, with its arguments as an array. */
  readonly allowed: ReadonlyMap<string, unknown>;
  /** The object that the pickle refers to but does not hold. */
  persistent(id: unknown): unknown;
}

/** A tensor takes about 50 steps. These bound the time and memory that a damaged file can cost. */
const MAX_STEPS = 500_000;
const MAX_TEXT_BYTES = 0xffff;

/** Those that Python 2 and 3 write for a state dictionary, in protocols 2 to 5. */
// prettier-ignore
const OP = {
  MARK: 0x28, EMPTY_TUPLE: 0x29, STOP: 0x2e, BINFLOAT: 0x47, BININT: 0x4a, BININT1: 0x4b,
  BININT2: 0x4d, NONE: 0x4e, BINPERSID: 0x51, REDUCE: 0x52, BINSTRING: 0x54, SHORT_BINSTRING: 0x55,
  BINUNICODE: 0x58, EMPTY_LIST: 0x5d, APPEND: 0x61, BUILD: 0x62, GLOBAL: 0x63, APPENDS: 0x65,
  BINGET: 0x68, LONG_BINGET: 0x6a, BINPUT: 0x71, LONG_BINPUT: 0x72, SETITEM: 0x73, TUPLE: 0x74,
  SETITEMS: 0x75, EMPTY_DICT: 0x7d, PROTO: 0x80, TUPLE1: 0x85, TUPLE2: 0x86, TUPLE3: 0x87,
  NEWTRUE: 0x88, NEWFALSE: 0x89, LONG1: 0x8a, SHORT_BINUNICODE: 0x8c, STACK_GLOBAL: 0x93,
  MEMOIZE: 0x94, FRAME: 0x95,
} as const;

const NEWLINE = 0x0a;
const utf8 = new TextDecoder();

export function isPickle(start: DataView): boolean {
  return start.byteLength > 0 && start.getUint8(0) === OP.PROTO;
}

export class Unpickler {
  /** Where the next pickle starts. */
  position = 0;
  private stack: unknown[] = [];
  /** The stacks that marks have set aside. */
  private readonly marked: unknown[][] = [];
  private readonly memo = new Map<number, unknown>();

  constructor(
    private readonly data: DataView,
    private readonly rules: PickleRules,
    private readonly name: string,
  ) {}

  load(): unknown {
    this.memo.clear();
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const op = this.unsigned(1);
      if (op === OP.STOP) return this.pop();
      this.step(op);
    }
    this.fail();
  }

  private step(op: number): unknown {
    switch (op) {
      case OP.PROTO:
        return this.take(1);
      case OP.FRAME:
        return this.take(8);

      case OP.NONE:
        return this.push(null);
      case OP.NEWTRUE:
      case OP.NEWFALSE:
        return this.push(op === OP.NEWTRUE);
      case OP.BININT1:
        return this.push(this.unsigned(1));
      case OP.BININT2:
        return this.push(this.unsigned(2));
      case OP.BININT:
        return this.push(this.unsigned(4) | 0);
      case OP.LONG1:
        return this.push(this.signed(this.unsigned(1)));
      case OP.BINFLOAT:
        return this.push(this.data.getFloat64(this.take(8)));
      case OP.SHORT_BINSTRING:
      case OP.SHORT_BINUNICODE:
        return this.push(this.text(this.unsigned(1)));
      case OP.BINSTRING:
      case OP.BINUNICODE:
        return this.push(this.text(this.unsigned(4)));

      case OP.MARK:
        this.marked.push(this.stack);
        return (this.stack = []);
      case OP.EMPTY_TUPLE:
      case OP.EMPTY_LIST:
        return this.push([]);
      case OP.TUPLE1:
      case OP.TUPLE2:
      case OP.TUPLE3:
        return this.push(this.popSeveral(op - OP.TUPLE1 + 1));
      case OP.TUPLE:
        return this.push(this.popToMark());
      case OP.APPEND:
        return this.append(this.popSeveral(1));
      case OP.APPENDS:
        return this.append(this.popToMark());
      case OP.EMPTY_DICT:
        return this.push(new Map());
      case OP.SETITEM:
        return this.setItems(this.popSeveral(2));
      case OP.SETITEMS:
        return this.setItems(this.popToMark());

      case OP.BINPUT:
        return this.memo.set(this.unsigned(1), this.top());
      case OP.LONG_BINPUT:
        return this.memo.set(this.unsigned(4), this.top());
      case OP.MEMOIZE:
        return this.memo.set(this.memo.size, this.top());
      case OP.BINGET:
        return this.push(this.memo.get(this.unsigned(1)));
      case OP.LONG_BINGET:
        return this.push(this.memo.get(this.unsigned(4)));

      case OP.GLOBAL:
        return this.push(this.lookUp([this.line(), this.line()]));
      case OP.STACK_GLOBAL:
        return this.push(this.lookUp(this.popSeveral(2)));
      case OP.REDUCE: {
        const [build, args] = this.popSeveral(2);
        return this.push(
          typeof build === 'function' && Array.isArray(args) ? build(args) : undefined,
        );
      }
      case OP.BINPERSID:
        return this.push(this.rules.persistent(this.pop()));
      // An object's attributes. Those of a state dictionary are its modules' version numbers.
      case OP.BUILD:
        return this.pop();
      default:
        this.fail();
    }
  }

  private lookUp(parts: unknown[]): unknown {
    if (parts.some((part) => typeof part !== 'string')) this.fail();
    const global = parts.join('.');
    if (this.rules.allowed.has(global)) return this.rules.allowed.get(global);
    const shown = global.slice(0, 100).replace(/[^\w.]/g, '?');
    throw new UserError(
      `${this.name} asks for "${shown}", which is not part of plain weights, and Bedside runs no code from a model; use a copy that holds only weights.`,
    );
  }

  private append(items: unknown[]): void {
    const list = this.top();
    if (!Array.isArray(list)) this.fail();
    for (const item of items) list.push(item);
  }

  private setItems(items: unknown[]): void {
    const dictionary = this.top();
    if (!(dictionary instanceof Map) || items.length % 2) this.fail();
    for (let i = 0; i < items.length; i += 2) dictionary.set(items[i], items[i + 1]);
  }

  /** No pickled value is undefined: that is how the memo and the rules refuse. */
  private push(value: unknown): void {
    if (value === undefined) this.fail();
    this.stack.push(value);
  }

  private top(): unknown {
    return this.stack.length > 0 ? this.stack.at(-1) : this.fail();
  }

  private pop(): unknown {
    return this.popSeveral(1)[0];
  }

  private popSeveral(count: number): unknown[] {
    return this.stack.length >= count ? this.stack.splice(-count) : this.fail();
  }

  private popToMark(): unknown[] {
    const items = this.stack;
    this.stack = this.marked.pop() ?? this.fail();
    return items;
  }

  /** @returns where the bytes start */
  private take(length: number): number {
    if (this.position + length > this.data.byteLength) this.fail('is cut off or damaged');
    return (this.position += length) - length;
  }

  private unsigned(length: number): number {
    const start = this.take(length);
    let value = 0;
    for (let i = length - 1; i >= 0; i--) value = value * 256 + this.data.getUint8(start + i);
    return value;
  }

  /** Rounded beyond 2⁵³, which no size reaches. */
  private signed(length: number): number {
    const value = this.unsigned(length);
    return value < 2 ** (8 * length - 1) ? value : value - 2 ** (8 * length);
  }

  private text(length: number): string {
    if (length > MAX_TEXT_BYTES) this.fail();
    const { buffer, byteOffset } = this.data;
    return utf8.decode(new Uint8Array(buffer, byteOffset + this.take(length), length));
  }

  private line(): string {
    let line = '';
    for (let byte; (byte = this.unsigned(1)) !== NEWLINE;) {
      if (line.length === MAX_TEXT_BYTES) this.fail();
      line += String.fromCharCode(byte);
    }
    return line;
  }

  private fail(problem = 'is damaged'): never {
    throw brokenFileError(this.name, problem);
  }
}
