// x has PARTS matrices side by side. A second one multiplies the activation of the first.

var<storage> x: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  var value = activate(ACTIVATION, read_x(partOf(matrix, 0, PARTS), row, column));
  if (PARTS == 2) {
    value *= read_x(partOf(matrix, 1, PARTS), row, column);
  }
  write_out(matrix, row, column, value);
}
