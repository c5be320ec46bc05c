// For each row, where it starts in the source and in the copy.
var<storage> places: array<vec2u>;
var<storage> source: array<Quad>;
var<storage, read_write> copy: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  let quad = read_source(Matrix(places[row].x, 0, 1, matrix.columns), 0, column);
  write_copy(Matrix(places[row].y, 0, 1, matrix.columns), 0, column, quad);
}
