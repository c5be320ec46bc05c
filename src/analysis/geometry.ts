/** How embeddings lie: near those of their own class, and spread over the sphere. */
import { squaredDistances, type Gram } from './gram.ts';

/** Each is a mean over pairs of different notes, and is absent if there is no such pair. */
export interface Geometry {
  readonly cosine: { readonly all: number; readonly within?: number; readonly between?: number };
  /** The mean of ‖x − y‖² within classes. */
  readonly alignment?: number;
  /** log mean exp(−2‖x − y‖²). */
  readonly uniformity: number;
}

class Mean {
  private sum = 0;
  private count = 0;

  add(value: number): void {
    this.sum += value;
    this.count++;
  }

  get value(): number | undefined {
    return this.count > 0 ? this.sum / this.count : undefined;
  }
}

/** @param classes Each note's, or -1 for a note that has none. */
export function geometryOf(gram: Gram, classes: ArrayLike<number>): Geometry {
  const [all, within, between, aligned, kernel] = Array.from({ length: 5 }, () => new Mean());
  gram.forEach((cosines, i) => {
    const squares = squaredDistances(gram, i);
    for (let j = 0; j < i; j++) {
      all.add(cosines[j]);
      kernel.add(Math.exp(-2 * squares[j]));
      if (classes[i] < 0 || classes[j] < 0) continue;
      const alike = classes[i] === classes[j];
      (alike ? within : between).add(cosines[j]);
      if (alike) aligned.add(squares[j]);
    }
  });
  return {
    cosine: { all: all.value ?? 1, within: within.value, between: between.value },
    alignment: aligned.value,
    uniformity: Math.log(kernel.value ?? 1),
  };
}
