var<storage> dy: array<Quad>;
var<storage> starts: array<u32>;
var<storage, read_write> dx: array<Quad>;

fn runQuad(matrix: Matrix, sequence: u32, column: u32) {
  let start = starts[sequence];
  let end = starts[sequence + 1];
  let share = read_dy(matrix, sequence, column) / f32(end - start);
  for (var token = start; token < end; token++) {
    write_dx(dense(end, params.width), token, column, share);
  }
}
