// Cuts the header out of a file of weights, so that no tensor leaves the visitor's machine.
(() => {
  const OPENING_BYTES = 64; // These are sent of a damaged file, so that the server can say what is wrong with it.
  const BLOCK_BYTES = 1 << 16;
  const [ONNX_GRAPH, ONNX_INPUT, ONNX_OUTPUT] = [7, 11, 12];
  const MOST_ONNX_FIELDS = 200_000;
  const GGML_MAGIC = 0x67676d6c;

  const bytesAt = async (file, at, count) => new DataView(await file.slice(at, at + count).arrayBuffer());

  // The fields of the protobuf message between two places, or null if it is damaged.
  async function fieldsOf(file, from, to) {
    const fields = [];
    let [block, blockStart] = [await bytesAt(file, from, BLOCK_BYTES), from];
    for (let at = from; at < to; at = fields.at(-1).end) {
      if (at + 20 > blockStart + BLOCK_BYTES) [block, blockStart] = [await bytesAt(file, at, BLOCK_BYTES), at];
      let next = at - blockStart;
      const varint = () => {
        let value = 0;
        for (let scale = 1, more = true; more && next < block.byteLength; scale *= 128) {
          more = block.getUint8(next) > 127;
          value += (block.getUint8(next++) & 127) * scale;
        }
        return value;
      };
      const [tag, length] = [varint(), varint()];
      const field = { number: Math.floor(tag / 8), start: at, content: blockStart + next };
      field.end = field.content + (tag % 8 === 2 ? length : 0);
      if (!field.number || ![0, 2].includes(tag % 8) || field.end > to || fields.push(field) > MOST_ONNX_FIELDS) return null;
    }
    return fields;
  }

  const varintOf = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varintOf(Math.floor(value / 128))]);

  // Every top-level field is kept, but of the graph only its inputs and outputs.
  async function onnx(file) {
    const [fields, kept] = [await fieldsOf(file, 0, file.size), []];
    for (const { number, start, content, end } of fields ?? []) {
      if (number !== ONNX_GRAPH) kept.push(file.slice(start, end));
      else {
        const declared = (await fieldsOf(file, content, end))?.filter((each) => [ONNX_INPUT, ONNX_OUTPUT].includes(each.number));
        const graph = new Blob((declared ?? []).map((each) => file.slice(each.start, each.end)));
        kept.push(new Uint8Array([8 * ONNX_GRAPH + 2, ...varintOf(graph.size)]), graph);
      }
    }
    return fields && kept;
  }

  async function safetensors(file, limit) {
    const length = file.size < 8 ? Infinity : Number((await bytesAt(file, 0, 8)).getBigUint64(0, true));
    return length <= limit && [file.slice(0, 8 + length)];
  }

  // whisper.cpp's file has its sizes, its mel filters, and then each token after its length.
  async function ggml(file, limit) {
    const start = await bytesAt(file, 0, limit);
    const number = (at) => (at + 4 <= start.byteLength ? start.getUint32(at, true) : NaN);
    let at = 56 + 4 * number(48) * number(52);
    let tokens = number(at);
    for (at += 4; tokens > 0 && at <= limit; tokens--) at += 4 + number(at);
    return tokens === 0 && at <= limit && number(40) === number(48) && [file.slice(0, at)];
  }

  // The parts to send, or null for a file of another kind.
  window.vocabscope.headerOf = async (file, limit) => {
    const isGgml = async () => file.size >= 4 && (await bytesAt(file, 0, 4)).getUint32(0, true) === GGML_MAGIC;
    const cut = /\.onnx$/i.test(file.name) ? onnx : /\.safetensors$/i.test(file.name) ? safetensors : /\.(bin|ggml)$/i.test(file.name) && (await isGgml()) && ggml;
    return cut ? (await cut(file, limit)) || [file.slice(0, OPENING_BYTES)] : null;
  };
})();
