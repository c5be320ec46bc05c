// The softmax is taken on the fly: when a row's largest score rises, its sums are scaled down.

var<storage, read_write> out: array<Quad>;
var<storage, read_write> logSums: array<f32>;

fn run(group: u32, thread: u32) {
  let job = jobOf(group, params.heads);
  if (job.first >= job.length) {
    return;
  }
  let at = cornerOf(thread);
  let query = job.first + at.row;

  var peaks = vec4f(LOWEST);
  var sums = vec4f();
  var outputs: array<Block, CHUNKS>;
  for (var first = nextKey(job, 0); first < endOfKeys(job); first = nextKey(job, first + TILE)) {
    let key = first + at.column;
    var weights = scoresOf(job, thread, job.first, first);
    for (var i = 0u; i < 4; i++) {
      weights[i] = select(vec4f(LOWEST), weights[i], sees(job, query + i, key));
    }
    let byKey = transpose(weights);
    let highest = max(max(byKey[0], byKey[1]), max(byKey[2], byKey[3]));
    let raised = reduceRows(thread, max(peaks, highest), true);
    let fade = exp2(peaks - raised);
    peaks = raised;

    sums *= fade;
    for (var i = 0u; i < 4; i++) {
      let powers = select(vec4f(), exp2(weights[i] - peaks[i]), sees(job, query + i, key));
      sums[i] += dot(powers, vec4f(1));
      weights[i] = powers * dropoutFactors(slotOf(job, query + i), key);
    }
    for (var c = 0u; c < CHUNKS; c++) {
      let values = block_keysValues(valuesOf(job), first + at.row, c * TILE + at.column);
      outputs[c] = addTileProduct(thread, scaleRows(outputs[c], fade), weights, values);
    }
  }

  sums = reduceRows(thread, sums, false);
  for (var i = 0u; i < 4; i++) {
    for (var c = 0u; c < CHUNKS; c++) {
      write_out(outputsOf(job), query + i, c * TILE + at.column, outputs[c][i] / sums[i]);
    }
    if (at.column == 0 && query + i < job.length) {
      logSums[slotOf(job, query + i)] = peaks[i] + log2(sums[i]);
    }
  }
}
