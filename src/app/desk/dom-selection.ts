import { countCodePoints } from '../../data/annotations/offsets.ts';
import type { Range as Offsets } from '../../data/annotations/types.ts';

/** The browser's selection within a marked text, in code points. What lies outside is cut off. */
export function offsetsIn(root: Element, selected: Range): Offsets | undefined {
  const parts = [...root.querySelectorAll<HTMLElement>('[data-start]')].filter((part) =>
    selected.intersectsNode(part),
  );
  if (parts.length === 0) return undefined;
  const offset = (part: HTMLElement, node: Node, within: number): number => {
    const before = new Range();
    before.selectNodeContents(part);
    const side = before.comparePoint(node, within);
    if (side < 0) before.collapse(true);
    if (side === 0) before.setEnd(node, within);
    return Number(part.dataset.start) + countCodePoints(before.toString());
  };
  return {
    start: offset(parts[0], selected.startContainer, selected.startOffset),
    end: offset(parts[parts.length - 1], selected.endContainer, selected.endOffset),
  };
}
