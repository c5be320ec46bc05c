/** Routes a line's arcs over its tags, the shortest lowest. */
import { around, LEG_GAP, meet, middleOf, widthOf, type Stretch, type Tag } from './tags.ts';

/** A tag of this line, or the edge of the line towards one that is on another. */
export type End = Tag | 'before' | 'after';

export interface WantedArc {
  readonly link: number;
  readonly text: string;
  readonly textWidth: number;
  readonly from: End;
  readonly to: End;
}

export interface Arc extends WantedArc {
  /** In SVG, with the top of the text at y = 0. */
  readonly path: string;
  readonly arrow: string;
  readonly label: Stretch;
  /** Of its level part above the text. The label stands on that. */
  readonly level: number;
}

export const LABEL_HEIGHT = 13;
const OVER_TAG = 9;
const OVER_ARC = 4;
const CORNER = 5;

export function routeArcs(
  wanted: readonly WantedArc[],
  tags: readonly Tag[],
  width: number,
): Arc[] {
  const placeOf = (end: End): number =>
    end === 'before' ? 0 : end === 'after' ? width : middleOf(end.open);

  /** Legs that lead left come first, and on each side the nearest is outermost, so few cross. */
  function footOf(arc: WantedArc, side: 'from' | 'to'): number {
    const tag = arc[side];
    if (typeof tag === 'string') return placeOf(tag);
    const here = placeOf(tag);
    const legs = wanted
      .flatMap((each) => [
        ...(each.from === tag ? [{ each, side: 'from', far: placeOf(each.to) }] : []),
        ...(each.to === tag ? [{ each, side: 'to', far: placeOf(each.from) }] : []),
      ])
      .sort((a, b) => Number(a.far > here) - Number(b.far > here) || b.far - a.far);
    const index = legs.findIndex((leg) => leg.each === arc && leg.side === side);
    return here + (index - (legs.length - 1) / 2) * LEG_GAP;
  }

  const spread = wanted.map((arc) => {
    const [start, finish] = [footOf(arc, 'from'), footOf(arc, 'to')];
    return { arc, start, finish, left: Math.min(start, finish), right: Math.max(start, finish) };
  });
  const taken = tags.map(({ left, right, top }) => ({ left, right, top: top + OVER_TAG }));
  return spread
    .sort((a, b) => widthOf(a) - widthOf(b))
    .map(({ arc, start, finish, left, right }) => {
      // The label keeps near the arrow, or near the only tag.
      const [near, far] = typeof arc.to === 'string' ? [start, finish] : [finish, start];
      const reach = Math.min((right - left) / 2, arc.textWidth / 2 + 2 * LEG_GAP);
      const label = around(near + Math.sign(far - near) * reach, arc.textWidth + 4, width);
      const line = { left: left - 2, right: right + 2 };
      const under = taken.filter((each) => meet(each, line) || meet(each, label));
      const level = Math.max(...under.map(({ top }) => top));
      taken.push({ ...line, top: level + OVER_ARC }, { ...label, top: level + LABEL_HEIGHT + 3 });
      return { ...arc, ...shapeOf(arc, start, finish, level), label, level };
    });
}

function shapeOf(
  { from, to }: WantedArc,
  start: number,
  finish: number,
  level: number,
): Pick<Arc, 'path' | 'arrow'> {
  const way = Math.sign(finish - start);
  const turn = way * Math.min(CORNER, Math.abs(finish - start) / 2);
  const rise =
    typeof from === 'string'
      ? `M${start} ${-level}`
      : `M${start} ${-from.top}V${CORNER - level}q0 ${-CORNER} ${turn} ${-CORNER}`;
  if (typeof to === 'string') {
    return { path: `${rise}H${finish}`, arrow: `M${finish} ${-level}l${-6 * way} -3v6z` };
  }
  return {
    path: `${rise}H${finish - turn}q${turn} 0 ${turn} ${CORNER}V${-to.top - 3}`,
    arrow: `M${finish} ${-to.top}l-3.5 -6h7z`,
  };
}
