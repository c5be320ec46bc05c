/** Which keys four consecutive queries see, one query to a lane. */
import { COLUMN_STEP, rowKey } from './dropout';

/** The first key that queries from `query` on see, moved back to start a pair. @inline */
export function firstKey(query: i32, before: i32): i32 {
  return max(0, query - before) & -2;
}

/** How many keys, from `firstKey` on, the `count` queries from `query` on see between them. @inline */
export function keysSeen(query: i32, count: i32, length: i32, before: i32, after: i32): i32 {
  return min(length, query + count + after) - firstKey(query, before);
}

/** Whether any key is out of some query's reach. @inline */
export function isLimited(length: i32, before: i32, after: i32): bool {
  return min(before, after) < length - 1;
}

/** Puts minus infinity where `key` is out of a query's reach. @inline */
export function withinReach(scores: v128, query: i32, key: i32, before: i32, after: i32): v128 {
  const ahead = i32x4.sub(i32x4.splat(key - query), i32x4(0, 1, 2, 3));
  const hidden = v128.or(
    i32x4.gt_s(ahead, i32x4.splat(after)),
    i32x4.lt_s(ahead, i32x4.splat(-before)),
  );
  return v128.bitselect(f32x4.splat(-1e30), scores, hidden);
}

/** The dropout keys at column `key` of the four queries whose first has mask row `row`. @inline */
export function queryKeys(seed: u32, row: i32, heads: i32, key: i32): v128 {
  const rows = i32x4(
    rowKey(seed, row),
    rowKey(seed, row + heads),
    rowKey(seed, row + 2 * heads),
    rowKey(seed, row + 3 * heads),
  );
  return i32x4.add(rows, i32x4.splat(u32(key) * COLUMN_STEP));
}
