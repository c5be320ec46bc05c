// A workgroup owns keys and their values, so that no sum needs atomics. It gathers the transposed
// gradients, [head size, keys], which lets the softmax's tiles be used as they lie.

var<storage, read_write> dKeysValues: array<Quad>;

// The queries that may see the job's keys, as a half-open range.
fn queriesInReach(job: Job) -> vec2u {
  let last = select(job.first + TILE + params.before, job.keys, job.first < params.anchors);
  let positions = vec2u(job.first - min(job.first, params.after), min(job.keys, last));
  let past = vec2u(positionOf(job, 0));
  return max(positions, past) - past;
}

fn run(group: u32, thread: u32) {
  let job = jobOf(group, params.keyHeads);
  if (job.first >= job.keys) {
    return;
  }
  let at = cornerOf(thread);

  var dKeys: array<Block, CHUNKS>;
  var dValues: array<Block, CHUNKS>;
  let queries = queriesInReach(job);
  for (var turn = 0u; turn < params.heads / params.keyHeads; turn++) {
    let asker = Job(job.start, job.length, job.keyStart, job.keys, job.head + turn, job.first);
    for (var query = queries.x; query < queries.y; query += TILE) {
      let softmax = softmaxOf(asker, thread, query, job.first);
      for (var c = 0u; c < CHUNKS; c++) {
        let block = block_allQueries(queriesOf(asker), query + at.column, c * TILE + at.row);
        dKeys[c] = addTileProduct(thread, dKeys[c], transpose(block), softmax.dScores);
        let incoming = block_dy(outputsOf(asker), query + at.column, c * TILE + at.row);
        dValues[c] = addTileProduct(thread, dValues[c], transpose(incoming), softmax.weights);
      }
    }
  }

  for (var c = 0u; c < CHUNKS; c++) {
    let dKey = transpose(dKeys[c]);
    let dValue = transpose(dValues[c]);
    for (var i = 0u; i < 4; i++) {
      write_dKeysValues(keysOf(job), job.first + at.column + i, c * TILE + at.row, dKey[i]);
      write_dKeysValues(valuesOf(job), job.first + at.column + i, c * TILE + at.row, dValue[i]);
    }
  }
}
