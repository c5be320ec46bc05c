var<storage> table: array<Quad>;
var<storage> ids: array<i32>;
var<storage> base: array<Quad>;
var<storage, read_write> out: array<Quad>;

fn runQuad(matrix: Matrix, token: u32, column: u32) {
  var sum = vec4f();
  if (HAS_BASE) {
    sum = read_base(matrix, token, column);
  }
  if (ids[token] >= 0) {
    let id = u32(ids[token]);
    sum += read_table(dense(id + 1, params.width), id, column);
  }
  write_out(matrix, token, column, sum);
}
