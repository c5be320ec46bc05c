// For passes that give each thread four columns of one row of [rows, width].

const THREADS = 128u;

struct Params {
  rows: u32,
  width: u32,
}

fn run(group: u32, thread: u32) {
  let index = group * THREADS + thread;
  let quads = divideUp(params.width, 4);
  if (index / quads < params.rows) {
    runQuad(dense(params.rows, params.width), index / quads, index % quads * 4);
  }
}
