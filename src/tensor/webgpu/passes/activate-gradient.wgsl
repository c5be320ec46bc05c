var<storage> dy: array<Quad>;
var<storage> x: array<Quad>;
var<storage, read_write> dx: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  let first = partOf(matrix, 0, PARTS);
  let input = read_x(first, row, column);
  var incoming = read_dy(matrix, row, column);
  if (PARTS == 2) {
    let second = partOf(matrix, 1, PARTS);
    write_dx(second, row, column, incoming * activate(ACTIVATION, input));
    incoming *= read_x(second, row, column);
  }
  write_dx(first, row, column, incoming * slopeOf(ACTIVATION, input));
}
