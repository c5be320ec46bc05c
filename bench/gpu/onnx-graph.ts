/**
 * The random model as ONNX, in the standard operators that PyTorch's exporter writes for BERT.
 * ONNX Runtime fuses what it can, as it does for a file from the Hub.
 */
import protobuf from 'onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import { EPSILON, randomWeights, SHAPES, type RandomModel } from './random-model.ts';

export type Dtype = 'fp32' | 'fp16';

const [FLOAT, INT64, FLOAT16] = [1, 7, 10];
const ATTRIBUTE = { float: 1, int: 2, ints: 7 };

class Graph {
  readonly node: object[] = [];
  readonly initializer: object[] = [];

  /** @param real The type that the graph computes in. */
  constructor(readonly real: number) {}

  constant(dims: number[], values: Float32Array | BigInt64Array): string {
    const name = `constant${this.initializer.length}`;
    const dataType = values instanceof Float32Array ? FLOAT : INT64;
    this.initializer.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
    // ONNX Runtime folds the cast as it loads.
    return dataType === FLOAT ? this.cast(name, this.real) : name;
  }

  cast(x: string, i: number): string {
    return this.op('Cast', [x], [{ name: 'to', type: ATTRIBUTE.int, i }]);
  }

  scalar(value: number): string {
    return this.constant([], Float32Array.of(value));
  }

  ints(...values: number[]): string {
    return this.constant([values.length], BigInt64Array.from(values, BigInt));
  }

  op(
    opType: string,
    input: string[],
    attribute: object[] = [],
    name = `node${this.node.length}`,
  ): string {
    this.node.push({ opType, input, attribute, name, output: [name] });
    return name;
  }
}

function valueInfo(name: string, elemType: number, ...rest: number[]): object {
  const dim = [
    { dimParam: 'batch' },
    { dimParam: 'tokens' },
    ...rest.map((dimValue) => ({ dimValue })),
  ];
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

export function randomOnnx(model: RandomModel, dtype: Dtype): Uint8Array {
  const { width, heads, layers } = SHAPES[model];
  const weights = randomWeights(model);
  const graph = new Graph(dtype === 'fp16' ? FLOAT16 : FLOAT);
  const op = (type: string, ...inputs: string[]): string => graph.op(type, inputs);
  const weight = (key: string): string => graph.constant(weights[key].shape, weights[key].values);
  const transpose = (x: string, ...ints: number[]): string =>
    graph.op('Transpose', [x], [{ name: 'perm', type: ATTRIBUTE.ints, ints }]);
  const dense = (x: string, name: string): string =>
    op('Add', op('MatMul', x, transpose(weight(`${name}.weight`), 1, 0)), weight(`${name}.bias`));
  const norm = (x: string, name: string): string =>
    graph.op(
      'LayerNormalization',
      [x, weight(`${name}.LayerNorm.weight`), weight(`${name}.LayerNorm.bias`)],
      [{ name: 'epsilon', type: ATTRIBUTE.float, f: EPSILON }],
    );
  const table = (name: string): string => weight(`embeddings.${name}_embeddings.weight`);

  const length = graph.op('Shape', ['input_ids'], [{ name: 'start', type: ATTRIBUTE.int, i: 1 }]);
  const places = op('Slice', table('position'), graph.ints(0), length, graph.ints(0));
  const words = op('Add', op('Gather', table('word'), 'input_ids'), table('token_type'));
  let x = norm(op('Add', words, places), 'embeddings');
  const real = op('Unsqueeze', graph.cast('attention_mask', graph.real), graph.ints(1, 2));
  const bias = op('Mul', op('Sub', graph.scalar(1), real), graph.scalar(-1e4));

  for (let layer = 0; layer < layers; layer++) {
    const block = `encoder.layer.${layer}`;
    const [q, k, v] = ['query', 'key', 'value'].map((part) =>
      op(
        'Reshape',
        dense(x, `${block}.attention.self.${part}`),
        graph.ints(0, 0, heads, width / heads),
      ),
    );
    const products = op('MatMul', transpose(q, 0, 2, 1, 3), transpose(k, 0, 2, 3, 1));
    const scores = op('Add', op('Div', products, graph.scalar(Math.sqrt(width / heads))), bias);
    const mixed = op('MatMul', op('Softmax', scores), transpose(v, 0, 2, 1, 3));
    const context = op('Reshape', transpose(mixed, 0, 2, 1, 3), graph.ints(0, 0, width));
    x = norm(
      op('Add', dense(context, `${block}.attention.output.dense`), x),
      `${block}.attention.output`,
    );
    const inner = dense(x, `${block}.intermediate.dense`);
    const gate = op('Add', op('Erf', op('Div', inner, graph.scalar(Math.SQRT2))), graph.scalar(1));
    const gelu = op('Mul', op('Mul', inner, gate), graph.scalar(0.5));
    x = norm(op('Add', dense(gelu, `${block}.output.dense`), x), `${block}.output`);
  }

  const output = [
    valueInfo(graph.op('Identity', [graph.cast(x, FLOAT)], [], 'last_hidden_state'), FLOAT, width),
  ];
  const input = ['input_ids', 'attention_mask'].map((name) => valueInfo(name, INT64));
  return protobuf.onnx.ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }],
    graph: { name: 'encoder', node: graph.node, initializer: graph.initializer, input, output },
  }).finish();
}
