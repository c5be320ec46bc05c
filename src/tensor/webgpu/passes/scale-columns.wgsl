var<storage> x: array<Quad>;
var<storage> gain: array<Quad>;
var<storage> shift: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  var value = read_x(matrix, row, column) * read_gain(matrix, 0, column);
  if (HAS_SHIFT) {
    value += read_shift(matrix, 0, column);
  }
  write_out(matrix, row, column, value);
}
