// A workgroup owns queries.

var<storage, read_write> dQueries: array<Quad>;

fn run(group: u32, thread: u32) {
  let job = jobOf(group, params.heads);
  if (job.first >= job.length) {
    return;
  }
  let at = cornerOf(thread);

  var sums: array<Block, CHUNKS>;
  for (var key = nextKey(job, 0); key < endOfKeys(job); key = nextKey(job, key + TILE)) {
    let dScores = softmaxOf(job, thread, job.first, key).dScores;
    for (var c = 0u; c < CHUNKS; c++) {
      let block = block_keysValues(keysOf(job), key + at.row, c * TILE + at.column);
      sums[c] = addTileProduct(thread, sums[c], dScores, block);
    }
  }

  for (var i = 0u; i < 4; i++) {
    for (var c = 0u; c < CHUNKS; c++) {
      write_dQueries(queriesOf(job), job.first + at.row + i, c * TILE + at.column, sums[c][i]);
    }
  }
}
