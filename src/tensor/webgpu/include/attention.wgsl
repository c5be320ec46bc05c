// What the attention passes share. A workgroup owns 32 tokens of one head of one sequence, and meets
// the others 32 at a time, so no score reaches a buffer. Every step is a product of two 32 × 32
// tiles, of which each thread keeps one block. A head is CHUNKS tiles wide. Scores are in base 2.

const THREADS = 64u;
const TILE = 32u;
const LOG2_E = 1.44269504;

struct Params {
  heads: u32,
  headSize: u32,
  tilesPerSequence: u32,
  before: u32,
  after: u32,
  scale: f32,
}

var<storage> qkv: array<Quad>;
var<storage> starts: array<u32>;

// A workgroup's share. `first` counts from the start of the sequence.
struct Job {
  start: u32,
  length: u32,
  head: u32,
  first: u32,
}

fn jobOf(group: u32) -> Job {
  let tile = group % params.tilesPerSequence;
  let head = group / params.tilesPerSequence % params.heads;
  let sequence = group / params.tilesPerSequence / params.heads;
  return Job(starts[sequence], starts[sequence + 1] - starts[sequence], head, tile * TILE);
}

// The job's [length, headSize] within one of `parts` matrices that lie side by side.
fn headOf(job: Job, part: u32, parts: u32) -> Matrix {
  let width = params.heads * params.headSize;
  let offset = (job.start * parts + part) * width + job.head * params.headSize;
  return Matrix(offset, parts * width, job.length, params.headSize);
}

fn queriesOf(job: Job) -> Matrix { return headOf(job, 0, 3); }
fn keysOf(job: Job) -> Matrix { return headOf(job, 1, 3); }
fn valuesOf(job: Job) -> Matrix { return headOf(job, 2, 3); }
fn outputsOf(job: Job) -> Matrix { return headOf(job, 0, 1); }

// A query's index in [tokens, heads], which is also its row in the dropout mask.
fn slotOf(job: Job, query: u32) -> u32 {
  return (job.start + query) * params.heads + job.head;
}

// The tokens from `behind` before the job's first to `ahead` after its last, as a half-open range.
fn reach(job: Job, behind: u32, ahead: u32) -> vec2u {
  return vec2u(job.first - min(job.first, behind), min(job.length, job.first + TILE + ahead));
}

// Whether `query` sees each of four keys.
fn sees(job: Job, query: u32, key: u32) -> vec4<bool> {
  let keys = key + LANES;
  let inside = max(keys, vec4u(query)) < vec4u(job.length);
  return inside & (keys + params.before >= vec4u(query)) & (keys <= vec4u(query + params.after));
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
    let queries = block_qkv(queriesOf(job), query + at.row, k + at.column);
    let keys = block_qkv(keysOf(job), key + at.column, k + at.row);
    sum = addTileProduct(thread, sum, queries, transpose(keys));
  }
  return sum * (params.scale * LOG2_E);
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
