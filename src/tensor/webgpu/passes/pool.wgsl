var<storage> x: array<Quad>;
var<storage> starts: array<u32>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, sequence: u32, column: u32) {
  let start = starts[sequence];
  let end = starts[sequence + 1];
  var sum = vec4f();
  for (var token = start; token < end; token++) {
    sum += read_x(dense(end, params.width), token, column);
  }
  write_out(matrix, sequence, column, sum / f32(end - start));
}
