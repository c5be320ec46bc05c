// WGSL has no atomic floats, so the first token with each id sums for all that share it. The table
// has been cleared.

var<storage> dy: array<Quad>;
var<storage> ids: array<i32>;
var<storage, read_write> dTable: array<Quad>;

fn runQuad(matrix: Matrix, token: u32, column: u32) {
  let id = ids[token];
  if (id < 0) {
    return;
  }
  var sum = vec4f();
  for (var other = 0u; other < params.rows; other++) {
    if (ids[other] == id) {
      if (other < token) {
        return;
      }
      sum += read_dy(matrix, other, column);
    }
  }
  write_dTable(dense(u32(id) + 1, params.width), u32(id), column, sum);
}
