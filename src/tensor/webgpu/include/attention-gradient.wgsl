// What both halves of attention's gradient share: they recompute the softmax from its log-sums.

var<storage> dy: array<Quad>;
var<storage> logSums: array<f32>;
// For each query and head, the dot product of its output and its dy.
var<storage> deltas: array<f32>;

// Blocks of [queries, keys].
struct Softmax {
  // The probabilities after dropout.
  weights: Block,
  // The gradient of the products of queries and keys.
  dScores: Block,
}

// The slots of four queries; those past the end repeat the last.
fn slotsOf(job: Job, query: u32) -> vec4u {
  return slotOf(job, 0) + min(query + LANES, vec4u(job.length - 1)) * params.heads;
}

fn softmaxOf(job: Job, thread: u32, query: u32, key: u32) -> Softmax {
  let at = cornerOf(thread);
  let scores = scoresOf(job, thread, query, key);
  var dWeights = Block();
  for (var k = 0u; k < CHUNKS * TILE; k += TILE) {
    let incoming = block_dy(outputsOf(job), query + at.row, k + at.column);
    let values = block_keysValues(valuesOf(job), key + at.column, k + at.row);
    dWeights = addTileProduct(thread, dWeights, incoming, transpose(values));
  }

  let slots = slotsOf(job, query + at.row);
  var result: Softmax;
  for (var i = 0u; i < 4; i++) {
    let seen = sees(job, query + at.row + i, key + at.column);
    let probabilities = select(vec4f(), exp2(scores[i] - logSums[slots[i]]), seen);
    let factors = dropoutFactors(slots[i], key + at.column);
    result.weights[i] = probabilities * factors;
    result.dScores[i] = params.scale * probabilities * (factors * dWeights[i] - deltas[slots[i]]);
  }
  return result;
}
