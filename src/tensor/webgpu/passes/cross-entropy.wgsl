// A workgroup for each row.

struct Params {
  width: u32,
}

var<storage> logits: array<f32>;
var<storage> labels: array<u32>;
var<storage, read_write> losses: array<f32>;

fn run(row: u32, thread: u32) {
  let start = row * params.width;
  var peak = LOWEST;
  for (var column = thread; column < params.width; column += THREADS) {
    peak = max(peak, logits[start + column]);
  }
  peak = reduce(thread, vec2f(peak), true).x;

  var sum = 0.0;
  for (var column = thread; column < params.width; column += THREADS) {
    sum += exp(logits[start + column] - peak);
  }
  sum = sumOfThreads(thread, sum);
  if (thread == 0) {
    losses[row] = (peak - logits[start + labels[row]]) + log(sum);
  }
}
