// What the attention passes share. A workgroup owns 32 tokens of one head of one sequence, and meets
// the others 32 at a time, so no score reaches a buffer. Every step is a product of two 32 × 32
// tiles, of which each thread keeps one block. A head is CHUNKS tiles wide. Scores are in base 2.

const THREADS = 64u;
const TILE = 32u;
const LOG2_E = 1.44269504;

struct Params {
  heads: u32,
  keyHeads: u32,
  headSize: u32,
  queryOffset: u32,
  queryStride: u32,
  keyOffset: u32,
  keyStride: u32,
  tilesPerSequence: u32,
  before: u32,
  after: u32,
  anchors: u32,
  reach: u32,
  scale: f32,
}

var<storage> allQueries: array<Quad>;
var<storage> keysValues: array<Quad>;
var<storage> spans: array<vec4u>;
var<storage> bias: array<f32>;

// A workgroup's share: a sequence's queries and keys, a head, and the first of the tile that it owns.
struct Job {
  start: u32,
  length: u32,
  keyStart: u32,
  keys: u32,
  head: u32,
  first: u32,
}

// With `keyHeads` for `heads`, the job's head is the first of those that share their keys.
fn jobOf(group: u32, heads: u32) -> Job {
  let tile = group % params.tilesPerSequence;
  let head = group / params.tilesPerSequence % heads * (params.heads / heads);
  let span = spans[group / params.tilesPerSequence / heads];
  return Job(span.x, span.y, span.z, span.w, head, tile * TILE);
}

fn queryRows(job: Job, offset: u32, stride: u32) -> Matrix {
  let first = offset + job.start * stride + job.head * params.headSize;
  return Matrix(first, stride, job.length, params.headSize);
}

fn keyRows(job: Job, skippedHeads: u32) -> Matrix {
  let head = skippedHeads + job.head * params.keyHeads / params.heads;
  let first = params.keyOffset + job.keyStart * params.keyStride + head * params.headSize;
  return Matrix(first, params.keyStride, job.keys, params.headSize);
}

fn queriesOf(job: Job) -> Matrix { return queryRows(job, params.queryOffset, params.queryStride); }
fn outputsOf(job: Job) -> Matrix { return queryRows(job, 0, params.heads * params.headSize); }
fn keysOf(job: Job) -> Matrix { return keyRows(job, 0); }
fn valuesOf(job: Job) -> Matrix { return keyRows(job, params.keyHeads); }

// A query's index in [tokens, heads], which is also its row in the dropout mask.
fn slotOf(job: Job, query: u32) -> u32 {
  return (job.start + query) * params.heads + job.head;
}

// Where a query stands among the keys.
fn positionOf(job: Job, query: u32) -> u32 {
  return job.keys - job.length + query;
}

// The first key from `key` on that the job's queries may see.
fn nextKey(job: Job, key: u32) -> u32 {
  let position = positionOf(job, job.first);
  return select(max(key, position - min(position, params.before)), key, key < params.anchors);
}

fn endOfKeys(job: Job) -> u32 {
  return min(job.keys, positionOf(job, job.first) + TILE + params.after);
}

// Whether `query` sees each of four keys.
fn sees(job: Job, query: u32, key: u32) -> vec4<bool> {
  let keys = key + LANES;
  let position = vec4u(positionOf(job, query));
  let inside = max(keys, position) < vec4u(job.keys);
  let near = (keys + params.before >= position) | (keys < vec4u(params.anchors));
  return inside & near & (keys <= position + params.after);
}

fn biasOf(job: Job, query: u32, key: u32) -> vec4f {
  let reach = vec4i(i32(params.reach));
  let distances = clamp(vec4i(key + LANES) - i32(positionOf(job, query)), -reach, reach);
  let at = job.head * (2 * params.reach + 1) + vec4u(distances + reach);
  return vec4f(bias[at.x], bias[at.y], bias[at.z], bias[at.w]);
}

struct Place {
  row: u32,
  column: u32,
}

// Where a thread's block lies in a tile.
fn cornerOf(thread: u32) -> Place {
  return Place(thread / 8 * 4, thread % 8 * 4);
}

// [32 rows][8 quads]
var<workgroup> leftTile: array<vec4f, 256>;
var<workgroup> rightTile: array<vec4f, 256>;

// Each thread gives its block of two tiles, and gets its block of sum + left · right.
fn addTileProduct(thread: u32, sum: Block, left: Block, right: Block) -> Block {
  let x = thread % 8;
  let y = thread / 8 * 32;
  for (var i = 0u; i < 4; i++) {
    leftTile[y + 8 * i + x] = left[i];
    rightTile[y + 8 * i + x] = right[i];
  }
  workgroupBarrier();
  var result = sum;
  for (var k = 0u; k < 8; k++) {
    let l = y + k;
    let r = 32 * k + x;
    result = addProduct(
      result,
      Block(leftTile[l], leftTile[l + 8], leftTile[l + 16], leftTile[l + 24]),
      Block(rightTile[r], rightTile[r + 8], rightTile[r + 16], rightTile[r + 24]),
    );
  }
  workgroupBarrier();
  return result;
}

// A thread's block of the scores between 32 queries and 32 keys.
fn scoresOf(job: Job, thread: u32, query: u32, key: u32) -> Block {
  let at = cornerOf(thread);
  var sum = Block();
  for (var k = 0u; k < CHUNKS * TILE; k += TILE) {
    let queries = block_allQueries(queriesOf(job), query + at.row, k + at.column);
    let keys = block_keysValues(keysOf(job), key + at.column, k + at.row);
    sum = addTileProduct(thread, sum, queries, transpose(keys));
  }
  sum *= params.scale * LOG2_E;
  if (HAS_BIAS) {
    for (var i = 0u; i < 4; i++) {
      sum[i] += LOG2_E * biasOf(job, query + at.row + i, key + at.column);
    }
  }
  return sum;
}

var<workgroup> ofThreads: array<vec4f, THREADS>;

// Combines a value for each of a block's rows among the eight threads that share those rows. A
// barrier must come between two calls.
fn reduceRows(thread: u32, value: vec4f, largest: bool) -> vec4f {
  ofThreads[thread] = value;
  workgroupBarrier();
  let first = thread / 8 * 8;
  var whole = ofThreads[first];
  for (var i = 1u; i < 8; i++) {
    whole = select(whole + ofThreads[first + i], max(whole, ofThreads[first + i]), largest);
  }
  return whole;
}

fn scaleRows(block: Block, factors: vec4f) -> Block {
  return Block(block[0] * factors.x, block[1] * factors.y, block[2] * factors.z, block[3] * factors.w);
}
