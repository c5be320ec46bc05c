// The normal distribution function, by Abramowitz and Stegun's 7.1.26: within 1e-7.
fn normalBelow(x: vec4f) -> vec4f {
  let t = 1 / (1 + 0.3275911 * 0.70710678 * abs(x));
  let series =
    t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  let tail = 0.5 * series * exp(-0.5 * x * x);
  return select(tail, 1 - tail, x > vec4f());
}

fn sigmoid(x: vec4f) -> vec4f {
  return 1 / (1 + exp(min(-x, vec4f(60))));
}

// The tanh form of GELU is x · σ(CUBIC · x³ + LINEAR · x).
const CUBIC = 0.07135481627;
const LINEAR = 1.595769122;

// A kind is an index into ACTIVATIONS, in src/tensor/kernels.ts.
const GELU = 1u;
const GELU_TANH = 2u;
const RELU = 3u;
const SILU = 4u;
const TANH = 5u;

fn activate(kind: u32, x: vec4f) -> vec4f {
  switch (kind) {
    case GELU: { return x * normalBelow(x); }
    case GELU_TANH: { return x * sigmoid(x * (CUBIC * x * x + LINEAR)); }
    case RELU: { return max(x, vec4f()); }
    case SILU: { return x * sigmoid(x); }
    case TANH: { return 2 * sigmoid(2 * x) - 1; }
    default: { return x; }
  }
}

fn slopeOf(kind: u32, x: vec4f) -> vec4f {
  switch (kind) {
    case GELU: { return normalBelow(x) + x * 0.39894228 * exp(-0.5 * x * x); }
    case GELU_TANH: {
      let share = sigmoid(x * (CUBIC * x * x + LINEAR));
      return share + x * share * (1 - share) * (3 * CUBIC * x * x + LINEAR);
    }
    case RELU: { return vec4f(x > vec4f()); }
    case SILU: {
      let share = sigmoid(x);
      return share + x * share * (1 - share);
    }
    case TANH: {
      let share = sigmoid(2 * x);
      return 4 * share * (1 - share);
    }
    default: { return vec4f(1); }
  }
}
