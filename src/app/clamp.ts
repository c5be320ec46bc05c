/** The nearest index that a list of this length has, or 0 if it is empty. */
export function clampIndex(index: number, length: number): number {
  return Math.max(0, Math.min(index, length - 1));
}
