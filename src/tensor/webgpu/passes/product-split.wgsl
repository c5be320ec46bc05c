// For LoRA's thin products, which have too few outputs to fill a GPU with tiles. A workgroup makes
// 8 × 8 outputs: each of its four blocks is summed by 32 threads, which share out the depth.

const THREADS = 128u;
const SLICES = 32u;

// [slice][8 rows][2 quads]
var<workgroup> partial: array<vec4f, SLICES * 16>;

fn run(group: u32, thread: u32) {
  let across = divideUp(params.columns, 8);
  let row = group / across * 8;
  let column = group % across * 8;
  let x = thread % 2;
  let y = thread / 2 % 2 * 4;
  let slice = thread / 4;

  var sum = Block();
  for (var k = 4 * slice; k < params.depth; k += 4 * SLICES) {
    sum = addProduct(sum, blockOfA(row + y, k), blockOfB(k, column + 4 * x));
  }
  let at = 16 * slice + 2 * y + x;
  partial[at] = sum[0];
  partial[at + 2] = sum[1];
  partial[at + 4] = sum[2];
  partial[at + 6] = sum[3];
  workgroupBarrier();

  if (thread < 16) {
    var total = vec4f();
    for (var i = 0u; i < SLICES; i++) {
      total += partial[16 * i + thread];
    }
    finish(row + thread / 2, column + 4 * x, total);
  }
}
