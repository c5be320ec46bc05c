// Combines a value from each thread of a workgroup, in a fixed order, and gives all the result.

const THREADS = 64u;

var<workgroup> ofThreads: array<vec2f, 64>;
var<workgroup> ofEights: array<vec2f, 8>;

fn reduce(thread: u32, value: vec2f, largest: bool) -> vec2f {
  ofThreads[thread] = value;
  workgroupBarrier();
  if (thread < 8) {
    var part = value;
    for (var i = 1u; i < 8; i++) {
      let other = ofThreads[8 * i + thread];
      part = select(part + other, max(part, other), largest);
    }
    ofEights[thread] = part;
  }
  workgroupBarrier();
  var whole = ofEights[0];
  for (var i = 1u; i < 8; i++) {
    whole = select(whole + ofEights[i], max(whole, ofEights[i]), largest);
  }
  return whole;
}

fn sumOfThreads(thread: u32, value: f32) -> f32 {
  return reduce(thread, vec2f(value), false).x;
}
