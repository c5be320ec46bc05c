/** How many arguments a role takes: most have at most one, and some are seldom left empty. */
import { z } from 'zod';
import { groupBy } from '../../../group-by.ts';
import type { Graph } from '../types.ts';
import type { Likely } from './decode.ts';

/** A label of which a span of `type` starts at most one link. If it is `usual`, it starts just one. */
export const singleSchema = z.object({ type: z.string(), label: z.string(), usual: z.boolean() });
type Single = z.output<typeof singleSchema>;

export interface LikelyLink {
  readonly from: Likely;
  readonly to: Likely;
  readonly label: string;
  readonly score: number;
}

const LEAST_SEEN = 10;
const SHARES = { several: 0.05, usual: 0.8 };
/** The candidates for a usual role share its whole chance with this much of there being none. */
const NONE = 0.2;
/** The share of the threshold that a candidate for a usual role must reach. */
export const FAINT = 0.25;

export function learnSingles(lessons: readonly Graph[]): Single[] {
  const types = groupBy(
    lessons.flatMap(({ spans }) => spans),
    ({ label }) => label,
  );
  const filled = lessons.flatMap(({ spans, relations }) =>
    Array.from(groupBy(relations, ({ from, label }) => `${from} ${label}`).values(), (links) => {
      return { type: spans[links[0].from].label, label: links[0].label, size: links.length };
    }),
  );
  const roles = groupBy(filled, ({ type, label }) => `${type}\n${label}`);
  return [...roles.keys()].sort().flatMap((key) => {
    const own = roles.get(key) ?? [];
    const several = own.filter(({ size }) => size > 1).length;
    if (own.length < LEAST_SEEN || several > SHARES.several * own.length) return [];
    const [{ type, label }] = own;
    return [{ type, label, usual: own.length >= SHARES.usual * (types.get(type)?.length ?? 0) }];
  });
}

/** The links that reach the threshold, once the candidates for each single role have competed. */
export function fillRoles(
  links: readonly LikelyLink[],
  singles: readonly Single[],
  threshold: number,
): LikelyLink[] {
  return [...groupBy(links, ({ from }) => from).values()]
    .flatMap((own) => [...groupBy(own, ({ label }) => label).values()])
    .flatMap((rivals) => {
      const best = rivals.reduce((most, link) => (link.score > most.score ? link : most));
      const role = singles.find(
        ({ type, label }) => type === best.from.label && label === best.label,
      );
      if (!role) return rivals;
      const total = rivals.reduce((sum, { score }) => sum + score, NONE);
      return [role.usual ? { ...best, score: best.score / Math.min(1, total) } : best];
    })
    .filter(({ from, score }) => Math.min(from.score, score) >= threshold);
}
