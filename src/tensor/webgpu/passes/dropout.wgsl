var<storage> x: array<Quad>;
var<storage> base: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  var value = read_x(matrix, row, column) * dropoutFactors(row, column);
  if (HAS_BASE) {
    value += read_base(matrix, row, column);
  }
  write_out(matrix, row, column, value);
}
