var<storage> dy: array<Quad>;
var<storage> x: array<Quad>;
var<storage, read_write> dx: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  let slope = geluSlope(read_x(matrix, row, column));
  write_dx(matrix, row, column, slope * read_dy(matrix, row, column));
}
