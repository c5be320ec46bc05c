// Half a head need not be whole quads, so the elements are taken one by one.

var<storage> x: array<f32>;
var<storage> turns: array<f32>;
var<storage, read_write> out: array<f32>;

fn runQuad(matrix: Matrix, row: u32, first: u32) {
  for (var column = first; column < min(first + 4, matrix.columns); column++) {
    let at = row * matrix.stride + column;
    var value = x[at];
    if (column < TURNED) {
      let angle = row * 2 * HALF + column % HALF;
      let inFirstHalf = column % (2 * HALF) < HALF;
      let other = x[select(at - HALF, at + HALF, inFirstHalf)];
      value = value * turns[angle] + select(other, -other, inFirstHalf != BACK) * turns[angle + HALF];
    }
    out[at] = value;
  }
}
