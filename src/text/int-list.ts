/** A growing list of integers that can be emptied and refilled without allocating. */
export class IntList {
  /** Valid up to `length`. Replaced as the list grows. */
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = value;
  }

  copy(): Int32Array {
    return this.values.slice(0, this.length);
  }
}
