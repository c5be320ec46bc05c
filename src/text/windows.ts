/**
 * The fewest windows of at most `size` that cover `length` tokens without overlap. Their lengths
 * differ by one at most, so none is a scrap. An empty text gets one empty window.
 */
export function windows(length: number, size: number): { start: number; end: number }[] {
  const count = Math.max(1, Math.ceil(length / size));
  const edge = (i: number): number => Math.floor((i * length) / count);
  return Array.from({ length: count }, (_, i) => ({ start: edge(i), end: edge(i + 1) }));
}
