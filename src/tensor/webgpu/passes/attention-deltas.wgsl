// The dot product of each row of dy with that of the output, where a row is one head of one token.

const THREADS = 128u;

struct Params {
  rows: u32,
  width: u32,
}

var<storage> dy: array<Quad>;
var<storage> out: array<Quad>;
var<storage, read_write> deltas: array<f32>;

fn run(group: u32, thread: u32) {
  let matrix = dense(params.rows, params.width);
  let row = group * THREADS + thread;
  if (row < params.rows) {
    var sum = 0.0;
    for (var column = 0u; column < params.width; column += 4) {
      sum += dot(read_dy(matrix, row, column), read_out(matrix, row, column));
    }
    deltas[row] = sum;
  }
}
