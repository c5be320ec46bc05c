// What both matrix products share: out = activation(scale · a · b + bias), dropped, plus old out.
// TRANSPOSE_A and TRANSPOSE_B say that an operand is stored by columns.

struct Params {
  rows: u32,
  depth: u32,
  columns: u32,
  aOffset: u32,
  aStride: u32,
  bOffset: u32,
  bStride: u32,
  outOffset: u32,
  outStride: u32,
  scale: f32,
  biased: u32,
  activation: u32,
  accumulate: u32,
}

var<storage> a: array<Quad>;
var<storage> b: array<Quad>;
var<storage> bias: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn blockOfA(row: u32, k: u32) -> Block {
  if (TRANSPOSE_A) {
    let stored = Matrix(params.aOffset, params.aStride, params.depth, params.rows);
    return transpose(block_a(stored, k, row));
  }
  return block_a(Matrix(params.aOffset, params.aStride, params.rows, params.depth), row, k);
}

fn blockOfB(k: u32, column: u32) -> Block {
  if (TRANSPOSE_B) {
    let stored = Matrix(params.bOffset, params.bStride, params.columns, params.depth);
    return transpose(block_b(stored, column, k));
  }
  return block_b(Matrix(params.bOffset, params.bStride, params.depth, params.columns), k, column);
}

fn finish(row: u32, column: u32, sum: vec4f) {
  let matrix = Matrix(params.outOffset, params.outStride, params.rows, params.columns);
  var value = params.scale * sum;
  if (params.biased != 0) {
    value += read_bias(dense(1, params.columns), 0, column);
  }
  value = activate(params.activation, value) * dropoutFactors(row, column);
  if (params.accumulate != 0) {
    value += read_out(matrix, row, column);
  }
  write_out(matrix, row, column, value);
}
