// Like read.wgsl, for each writable `array<Quad>`. Nothing is written outside the matrix.

fn write_NAME(matrix: Matrix, row: u32, column: u32, quad: vec4f) {
  if (row >= matrix.rows || column >= matrix.columns) {
    return;
  }
  let at = matrix.offset + row * matrix.stride + column;
  if (ALIGNED) {
    NAME[at / 4] = toQuad(quad);
    return;
  }
  for (var i = 0u; i < min(4, matrix.columns - column); i++) {
    NAME[at + i] = toQuad(vec4f(quad[i]));
  }
}
