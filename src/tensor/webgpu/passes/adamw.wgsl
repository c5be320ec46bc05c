// Runs with as many workgroups as square-sums.wgsl did. Each finishes the norm for itself.

struct Params {
  size: u32,
  maxNorm: f32,
  // One minus each beta, and one minus its power.
  meanRate: f32,
  squareRate: f32,
  meanCorrection: f32,
  squareCorrection: f32,
  epsilon: f32,
}

struct Settings {
  rate: f32,
  decay: f32,
}

var<storage> gradients: array<f32>;
var<storage> squareSums: array<f32>;
// For each parameter group.
var<storage> ends: array<u32>;
var<storage> settings: array<Settings>;
var<storage, read_write> values: array<f32>;
var<storage, read_write> means: array<f32>;
var<storage, read_write> squares: array<f32>;

fn run(group: u32, thread: u32) {
  var sum = 0.0;
  for (var i = thread; i < params.groups; i += THREADS) {
    sum += squareSums[i];
  }
  let norm = sqrt(sumOfThreads(thread, sum)) + 1e-6;
  let clip = min(params.maxNorm, norm) / norm;

  var part = 0u;
  for (var i = group * THREADS + thread; i < params.size; i += params.groups * THREADS) {
    while (i >= ends[part]) {
      part++;
    }
    let gradient = clip * gradients[i];
    let mean = mix(means[i], gradient, params.meanRate);
    let square = mix(squares[i], gradient * gradient, params.squareRate);
    let change = mean / params.meanCorrection / (sqrt(square / params.squareCorrection) + params.epsilon);
    means[i] = mean;
    squares[i] = square;
    values[i] -= settings[part].rate * (change + settings[part].decay * values[i]);
  }
}
