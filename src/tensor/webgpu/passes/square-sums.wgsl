// Each workgroup sums the squares of its share of the gradients, for clipping.

struct Params {
  size: u32,
}

var<storage> gradients: array<f32>;
var<storage, read_write> squareSums: array<f32>;

fn run(group: u32, thread: u32) {
  var sum = 0.0;
  for (var i = group * THREADS + thread; i < params.size; i += params.groups * THREADS) {
    sum += gradients[i] * gradients[i];
  }
  sum = sumOfThreads(thread, sum);
  if (thread == 0) {
    squareSums[group] = sum;
  }
}
