// The normal distribution function, by Abramowitz and Stegun's 7.1.26: within 1e-7.
fn normalBelow(x: vec4f) -> vec4f {
  let t = 1 / (1 + 0.3275911 * 0.70710678 * abs(x));
  let series =
    t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  let tail = 0.5 * series * exp(-0.5 * x * x);
  return select(tail, 1 - tail, x > vec4f());
}

fn gelu(x: vec4f) -> vec4f {
  return x * normalBelow(x);
}

fn geluSlope(x: vec4f) -> vec4f {
  return normalBelow(x) + x * 0.39894228 * exp(-0.5 * x * x);
}
