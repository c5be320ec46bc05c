// A workgroup owns keys and their values, so that no sum needs atomics. It gathers the transposed
// gradients, [head size, keys], which lets the softmax's tiles be used as they lie.

var<storage> deltas: array<f32>;

fn run(group: u32, thread: u32) {
  let job = jobOf(group);
  if (job.first >= job.length) {
    return;
  }
  let at = cornerOf(thread);

  var dKeys: array<Block, CHUNKS>;
  var dValues: array<Block, CHUNKS>;
  let queries = reach(job, params.after, params.before);
  for (var query = queries.x; query < queries.y; query += TILE) {
    let slots = slotsOf(job, query + at.row);
    let ownDeltas = vec4f(deltas[slots.x], deltas[slots.y], deltas[slots.z], deltas[slots.w]);
    let softmax = softmaxOf(job, thread, query, job.first, ownDeltas);
    for (var c = 0u; c < CHUNKS; c++) {
      let block = block_qkv(queriesOf(job), query + at.column, c * TILE + at.row);
      dKeys[c] = addTileProduct(thread, dKeys[c], transpose(block), softmax.dScores);
      let incoming = block_dy(outputsOf(job), query + at.column, c * TILE + at.row);
      dValues[c] = addTileProduct(thread, dValues[c], transpose(incoming), softmax.weights);
    }
  }

  for (var c = 0u; c < CHUNKS; c++) {
    let dKey = transpose(dKeys[c]);
    let dValue = transpose(dValues[c]);
    for (var i = 0u; i < 4; i++) {
      write_dQkv(keysOf(job), job.first + at.column + i, c * TILE + at.row, dKey[i]);
      write_dQkv(valuesOf(job), job.first + at.column + i, c * TILE + at.row, dValue[i]);
    }
  }
}
