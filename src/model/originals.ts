import { UserError } from '../errors.ts';
import type { StoredTensor, TensorFile } from './tensor-file.ts';

/** What a Llama that answers questions has in place of its usual prefix. */
const ANSWERING_PREFIX = 'transformer.';

/** A checkpoint's tensors as its files hold them, under whichever spelling. Each is read when asked for. */
export class Originals {
  /** @param prefix What a checkpoint saved with a head puts before the names of its body. */
  constructor(
    readonly file: TensorFile,
    private readonly prefix: string,
  ) {}

  has(name: string): boolean {
    return this.file.has(this.keyOf(name));
  }

  /** What the file calls it, or else `name`. The oldest files call a norm's tensors gamma and beta. */
  keyOf(name: string): string {
    const oldest = name.replace(/\.weight$/, '.gamma').replace(/\.bias$/, '.beta');
    const keys = [name, oldest].flatMap((key) => [key, this.prefix + key, ANSWERING_PREFIX + key]);
    return keys.find((key) => this.file.has(key)) ?? name;
  }

  /** @param expected Its shape, in which an undefined size may be any. */
  async read(name: string, expected?: readonly (number | undefined)[]): Promise<StoredTensor> {
    const tensor = await this.file.read(this.keyOf(name));
    const { shape } = tensor;
    const fits =
      !expected ||
      (shape.length === expected.length &&
        shape.every((size, i) => size === (expected[i] ?? size)));
    if (fits) return tensor;
    throw new UserError(
      `"${name}" in ${this.file.name} is not of the size that config.json gives; take both files from one model.`,
    );
  }
}
