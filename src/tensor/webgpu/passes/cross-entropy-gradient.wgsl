var<storage> dy: array<f32>;
var<storage> logits: array<Quad>;
var<storage> labels: array<u32>;
var<storage> losses: array<f32>;
var<storage, read_write> dLogits: array<Quad>;

fn runQuad(matrix: Matrix, row: u32, column: u32) {
  let label = labels[row];
  let chosen = read_logits(matrix, row, label / 4 * 4)[label % 4];
  let probabilities = exp((read_logits(matrix, row, column) - chosen) - losses[row]);
  let truth = vec4f(column + LANES == vec4u(label));
  write_dLogits(matrix, row, column, dy[row] * (probabilities - truth));
}
