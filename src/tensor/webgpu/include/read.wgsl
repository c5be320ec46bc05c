// Repeated for each `array<Quad>`, with its name for NAME. A Quad is a vec4f when every matrix is
// ALIGNED to four elements, and otherwise an f32. Whatever lies outside the matrix reads as zero.

fn read_NAME(matrix: Matrix, row: u32, column: u32) -> vec4f {
  // No branches, so that a block's loads are all under way together.
  let at = matrix.offset + row * matrix.stride + column;
  if (ALIGNED) {
    let inside = (row < matrix.rows) & (column < matrix.columns);
    return select(vec4f(), vec4f(NAME[select(0, at / 4, inside)]), inside);
  } else {
    let inside = vec4(row < matrix.rows) & (column + LANES < vec4u(matrix.columns));
    let each = select(vec4u(), at + LANES, inside);
    let quad = vec4f(
      vec4f(NAME[each.x]).x,
      vec4f(NAME[each.y]).x,
      vec4f(NAME[each.z]).x,
      vec4f(NAME[each.w]).x,
    );
    return select(vec4f(), quad, inside);
  }
}

fn block_NAME(matrix: Matrix, row: u32, column: u32) -> Block {
  return Block(
    read_NAME(matrix, row, column),
    read_NAME(matrix, row + 1, column),
    read_NAME(matrix, row + 2, column),
    read_NAME(matrix, row + 3, column),
  );
}
