/**
 * Which keys consecutive queries see, one query to a lane. A block of queries works on one stretch
 * of the keys. Where its window has left the anchors behind, they are copied over the keys just
 * before the window, which no later block needs, and so lead the stretch.
 */
import { COLUMN_STEP, rowKey } from './dropout';
import { at, roundUp } from './simd';

/** The first key in the window of `position`, moved back to start a pair. @inline */
function windowStart(position: i32, before: i32): i32 {
  return max(0, position - before) & -2;
}

/** How many copied keys lead the stretch of the queries from `position` on: whole pairs. @inline */
export function leadOf(position: i32, before: i32, anchors: i32): i32 {
  const lead = roundUp(anchors, 2);
  return windowStart(position, before) >= 2 * lead ? lead : 0;
}

/** Where the stretch starts. @inline */
export function firstKey(position: i32, before: i32, anchors: i32): i32 {
  const lead = leadOf(position, before, anchors);
  return lead < anchors ? 0 : windowStart(position, before) - lead;
}

/** The position of key `index` of a stretch. @inline */
export function keyAt(index: i32, first: i32, lead: i32): i32 {
  return index < lead ? index : first + index;
}

/** Copies the first `lead` rows, each of `words`, to row `first`. @inline */
export function bringAnchors(rows: usize, words: i32, first: i32, lead: i32): void {
  if (lead) memory.copy(at(rows, first * words), rows, at(0, lead * words));
}

/** Whether any key is out of some query's reach. @inline */
export function isLimited(queries: i32, keys: i32, before: i32, after: i32): bool {
  return before < keys - 1 || after < queries - 1;
}

/** Puts minus infinity where `key` is out of a query's reach. @inline */
export function withinReach(
  scores: v128,
  position: i32,
  key: i32,
  before: i32,
  after: i32,
  anchors: i32,
): v128 {
  const ahead = i32x4.sub(i32x4.splat(key - position), i32x4(0, 1, 2, 3));
  const hidden = v128.or(
    i32x4.gt_s(ahead, i32x4.splat(after)),
    i32x4.lt_s(ahead, i32x4.splat(key < anchors ? i32.MIN_VALUE : -before)),
  );
  return v128.bitselect(f32x4.splat(-1e30), scores, hidden);
}

/** Room for `spreadBias`: the last block of queries may overhang the keys. @inline */
export function biasWords(keys: i32): i32 {
  return 2 * keys + 8;
}

/**
 * Writes a head's bias, times `scale`, for every distance, so that `at(result, position - key)` holds
 * it for consecutive queries. Gives 0 if there is no bias.
 */
export function spreadBias(
  bias: usize,
  head: i32,
  reach: i32,
  keys: i32,
  scale: f32,
  target: usize,
): usize {
  if (!bias) return 0;
  const centre = at(bias, head * (2 * reach + 1) + reach);
  for (let i = 0; i < biasWords(keys); i++) {
    store<f32>(at(target, i), scale * load<f32>(at(centre, max(-reach, min(keys - i, reach)))));
  }
  return at(target, keys);
}

/** Moves dropout keys on by `columns`. @inline */
export function skipColumns(maskKeys: v128, columns: i32): v128 {
  return i32x4.add(maskKeys, i32x4.splat(u32(columns) * COLUMN_STEP));
}

/** The dropout keys at the first column of the four queries whose first has mask row `row`. @inline */
export function queryKeys(seed: u32, row: i32, heads: i32): v128 {
  return i32x4(
    rowKey(seed, row),
    rowKey(seed, row + heads),
    rowKey(seed, row + 2 * heads),
    rowKey(seed, row + 3 * heads),
  );
}
