// A workgroup for each row.

struct Params {
  width: u32,
  centred: f32,
}

var<storage> dy: array<Quad>;
var<storage> normalised: array<Quad>;
var<storage> scales: array<f32>;
var<storage> gain: array<Quad>;
var<storage, read_write> dSum: array<Quad>;
var<storage, read_write> dx: array<Quad>;

fn run(row: u32, thread: u32) {
  let matrix = dense(params.groups, params.width);
  var sums = vec2f();
  for (var column = 4 * thread; column < params.width; column += 4 * THREADS) {
    let dUnit = read_dy(matrix, row, column) * read_gain(matrix, 0, column);
    sums += vec2f(dot(dUnit, vec4f(1)), dot(dUnit, read_normalised(matrix, row, column)));
  }
  let means = reduce(thread, sums, false) * vec2f(params.centred, 1) / f32(params.width);

  for (var column = 4 * thread; column < params.width; column += 4 * THREADS) {
    let dUnit = read_dy(matrix, row, column) * read_gain(matrix, 0, column);
    let gradient = scales[row] * (dUnit - means.x - means.y * read_normalised(matrix, row, column));
    write_dSum(matrix, row, column, gradient);
    if (HAS_DX) {
      write_dx(matrix, row, column, gradient * dropoutFactors(row, column));
    }
  }
}
