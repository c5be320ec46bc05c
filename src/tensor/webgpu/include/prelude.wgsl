// Opens every pass. A pass declares THREADS, Params, its buffers and `run`; see shader.ts.

@group(0) @binding(0) var<uniform> params: Params;

// Workgroups are numbered along one line, folded in two because an axis ends at 65,535.
@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let group = id.y * grid.x + id.x;
  if (group < params.groups) {
    run(group, thread);
  }
}

const LANES = vec4u(0, 1, 2, 3);

// Below any real score. WGSL need not honour infinities.
const LOWEST = -1e30;

// Row-major, inside a buffer.
struct Matrix {
  offset: u32,
  stride: u32,
  rows: u32,
  columns: u32,
}

fn dense(rows: u32, columns: u32) -> Matrix {
  return Matrix(0, columns, rows, columns);
}

// One of `parts` matrices, each shaped like `like`, that lie side by side.
fn partOf(like: Matrix, part: u32, parts: u32) -> Matrix {
  return Matrix(part * like.columns, parts * like.columns, like.rows, like.columns);
}

fn divideUp(size: u32, part: u32) -> u32 {
  return (size + part - 1) / part;
}

// Four by four elements. Unlike in WGSL's own products, block[i] is a row.
alias Block = mat4x4f;

fn addRowProduct(sum: vec4f, a: vec4f, b: Block) -> vec4f {
  return fma(a.wwww, b[3], fma(a.zzzz, b[2], fma(a.yyyy, b[1], fma(a.xxxx, b[0], sum))));
}

// sum + a · b
fn addProduct(sum: Block, a: Block, b: Block) -> Block {
  return Block(
    addRowProduct(sum[0], a[0], b),
    addRowProduct(sum[1], a[1], b),
    addRowProduct(sum[2], a[2], b),
    addRowProduct(sum[3], a[3], b),
  );
}

// What dropout multiplies four columns of a row by. Follows `isKept` bit for bit.
fn dropoutFactors(row: u32, column: u32) -> vec4f {
  if (params.threshold == 0) {
    return vec4f(1);
  }
  var key = params.seed + row * 0x85ebca6bu;
  key = (key ^ (key >> 16)) * 0x7feb352du;
  key = (key ^ (key >> 15)) * 0x846ca68bu;
  var bits = (key ^ (key >> 16)) + (column + LANES) * 0x9e3779b9u;
  bits = (bits ^ (bits >> vec4u(15))) * 0x846ca68bu;
  return select(vec4f(0), vec4f(params.keptScale), (bits >> vec4u(8)) >= vec4u(params.threshold));
}
