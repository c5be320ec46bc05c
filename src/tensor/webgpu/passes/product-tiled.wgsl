// A workgroup makes 64 × 64 outputs, 16 of the depth at a time through workgroup memory. Each
// thread keeps 8 × 4 of them in registers.

const THREADS = 128u;

// [4 quads of depth][64 rows] and [16 of depth][16 quads of columns]. The odd strides spread the
// stores over the memory's banks.
const A_STRIDE = 65u;
const B_STRIDE = 17u;
var<workgroup> tileA: array<vec4f, 4 * A_STRIDE>;
var<workgroup> tileB: array<vec4f, 16 * B_STRIDE>;

// Half of the threads fetch a block of a each, and half of b. Neighbours read neighbouring memory.
fn stage(thread: u32, row: u32, column: u32, k: u32) {
  let index = thread % 64;
  let alongDepth = vec2u(index % 4, index / 4);
  let acrossDepth = vec2u(index / 16, index % 16);
  if (thread < 64) {
    let at = select(alongDepth, acrossDepth, TRANSPOSE_A);
    let block = blockOfA(row + 4 * at.y, k + 4 * at.x);
    for (var i = 0u; i < 4; i++) {
      tileA[at.x * A_STRIDE + 4 * at.y + i] = block[i];
    }
  } else {
    let at = select(acrossDepth, alongDepth, TRANSPOSE_B);
    let block = blockOfB(k + 4 * at.x, column + 4 * at.y);
    for (var i = 0u; i < 4; i++) {
      tileB[(4 * at.x + i) * B_STRIDE + at.y] = block[i];
    }
  }
}

fn stagedA(row: u32, quad: u32) -> Block {
  let at = quad * A_STRIDE + row;
  return Block(tileA[at], tileA[at + 1], tileA[at + 2], tileA[at + 3]);
}

fn stagedB(quad: u32, x: u32) -> Block {
  let at = 4 * quad * B_STRIDE + x;
  return Block(tileB[at], tileB[at + B_STRIDE], tileB[at + 2 * B_STRIDE], tileB[at + 3 * B_STRIDE]);
}

fn run(group: u32, thread: u32) {
  let across = divideUp(params.columns, 64);
  let row = group / across * 64;
  let column = group % across * 64;
  let x = thread % 16;
  let y = thread / 16 * 8;

  var upper = Block();
  var lower = Block();
  for (var k = 0u; k < params.depth; k += 16) {
    stage(thread, row, column, k);
    workgroupBarrier();
    for (var quad = 0u; quad < 4; quad++) {
      let right = stagedB(quad, x);
      upper = addProduct(upper, stagedA(y, quad), right);
      lower = addProduct(lower, stagedA(y + 4, quad), right);
    }
    workgroupBarrier();
  }

  // A copy, because indexing by a variable can push the accumulators out of registers.
  let sums = array(upper[0], upper[1], upper[2], upper[3], lower[0], lower[1], lower[2], lower[3]);
  for (var i = 0u; i < 8; i++) {
    finish(row + y + i, column + 4 * x, sums[i]);
  }
}
