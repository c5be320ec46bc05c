// A workgroup owns queries. It also leaves their deltas for the pass over keys.

var<storage> out: array<Quad>;
var<storage, read_write> deltas: array<f32>;

fn run(group: u32, thread: u32) {
  let job = jobOf(group);
  if (job.first >= job.length) {
    return;
  }
  let at = cornerOf(thread);
  let query = job.first + at.row;

  var ownDeltas = vec4f();
  for (var column = at.column; column < params.headSize; column += TILE) {
    for (var i = 0u; i < 4; i++) {
      let output = read_out(outputsOf(job), query + i, column);
      ownDeltas[i] += dot(output, read_dy(outputsOf(job), query + i, column));
    }
  }
  ownDeltas = reduceRows(thread, ownDeltas, false);

  var dQueries: array<Block, CHUNKS>;
  let keys = reach(job, params.before, params.after);
  for (var key = keys.x; key < keys.y; key += TILE) {
    let dScores = softmaxOf(job, thread, job.first, key, ownDeltas).dScores;
    for (var c = 0u; c < CHUNKS; c++) {
      let block = block_qkv(keysOf(job), key + at.row, c * TILE + at.column);
      dQueries[c] = addTileProduct(thread, dQueries[c], dScores, block);
    }
  }

  for (var i = 0u; i < 4; i++) {
    for (var c = 0u; c < CHUNKS; c++) {
      write_dQkv(queriesOf(job), query + i, c * TILE + at.column, dQueries[c][i]);
    }
    if (at.column == 0 && query + i < job.length) {
      deltas[slotOf(job, query + i)] = ownDeltas[i];
    }
  }
}
