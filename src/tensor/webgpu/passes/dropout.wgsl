var<storage> x: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  write_out(matrix, row, column, read_x(matrix, row, column) * dropoutFactors(row, column));
}
