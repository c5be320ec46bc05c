import { SafetensorsFile, writeSafetensors } from '../../../model/safetensors.ts';
import { tinyBert, type Repo } from '../../../node/testing/mock-hub.ts';

/** The files of the tiny BERT with an answer head, for a mock Hub or a folder. */
export async function tinyAnswerer(): Promise<Repo> {
  const repo = tinyBert();
  const config = JSON.parse(repo['config.json'].toString());
  const body = new Blob([Uint8Array.from(repo['model.safetensors'])]);
  const width = config.hidden_size;
  const tensors = {
    ...(await (await SafetensorsFile.open(body, 'tiny')).readAll()),
    'qa_outputs.weight': {
      shape: [2, width],
      values: Float32Array.from({ length: 2 * width }, (_, i) => 0.3 * Math.sin(i * i)),
    },
    'qa_outputs.bias': { shape: [2], values: new Float32Array(2) },
  };
  return {
    ...repo,
    'config.json': Buffer.from(
      JSON.stringify({ ...config, architectures: ['BertForQuestionAnswering'] }),
    ),
    'model.safetensors': Buffer.from(writeSafetensors(tensors)),
  };
}
