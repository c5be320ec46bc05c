// A workgroup for each row, whose QUADS quads a thread stay in registers between the sweeps.

struct Params {
  width: u32,
  epsilon: f32,
  centred: f32,
  biased: u32,
}

var<storage> x: array<Quad>;
var<storage> residual: array<Quad>;
var<storage> gain: array<Quad>;
var<storage> bias: array<Quad>;
var<storage, read_write> out: array<Quad>;
var<storage, read_write> normalised: array<Quad>;
var<storage, read_write> scales: array<f32>;

fn run(row: u32, thread: u32) {
  let matrix = dense(params.groups, params.width);
  var held: array<vec4f, QUADS>;
  var sum = 0.0;
  for (var i = 0u; i < QUADS; i++) {
    let column = 4 * (i * THREADS + thread);
    held[i] = read_x(matrix, row, column) * dropoutFactors(row, column);
    if (HAS_RESIDUAL) {
      held[i] += read_residual(matrix, row, column);
    }
    sum += dot(held[i], vec4f(1));
  }
  let mean = params.centred * sumOfThreads(thread, sum) / f32(params.width);

  var squares = 0.0;
  for (var i = 0u; i < QUADS; i++) {
    let inside = 4 * (i * THREADS + thread) + LANES < vec4u(params.width);
    held[i] = select(vec4f(), held[i] - mean, inside);
    squares += dot(held[i], held[i]);
  }
  let scale = inverseSqrt(sumOfThreads(thread, squares) / f32(params.width) + params.epsilon);

  for (var i = 0u; i < QUADS; i++) {
    let column = 4 * (i * THREADS + thread);
    let unit = held[i] * scale;
    let shift = read_bias(dense(params.biased, params.width), 0, column);
    write_out(matrix, row, column, unit * read_gain(matrix, 0, column) + shift);
    if (HAS_STATE) {
      write_normalised(matrix, row, column, unit);
    }
  }
  if (HAS_STATE && thread == 0) {
    scales[row] = scale;
  }
}
