// A workgroup sums 32 columns, with the rows shared out among 16 slices of its threads.

const THREADS = 128u;
const SLICES = 16u;

struct Params {
  rows: u32,
  width: u32,
}

var<storage> x: array<Quad>;
var<storage> factors: array<Quad>;
var<storage, read_write> out: array<Quad>;

var<workgroup> partial: array<vec4f, THREADS>;

fn run(group: u32, thread: u32) {
  let matrix = dense(params.rows, params.width);
  let column = 32 * group + thread % 8 * 4;
  var sum = vec4f();
  for (var row = thread / 8; row < params.rows; row += SLICES) {
    var term = read_x(matrix, row, column);
    if (HAS_FACTORS) {
      term *= read_factors(matrix, row, column);
    }
    sum += term;
  }
  partial[thread] = sum;
  workgroupBarrier();
  if (thread < 8) {
    for (var i = 1u; i < SLICES; i++) {
      sum += partial[8 * i + thread];
    }
    write_out(dense(1, params.width), 0, column, sum);
  }
}
