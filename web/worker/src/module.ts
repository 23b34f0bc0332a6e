import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";

/** The module's bytes, or a response that serves them as `application/wasm`. */
export type WasmSource = Response | Promise<Response> | BufferSource;

/** Hands the server one JSON-RPC message and returns those that it sends in turn. */
export type Exchange = (message: unknown) => unknown[];

const interfaceVersion = 1;

type Exports = {
  memory: WebAssembly.Memory;
  _initialize(): void;
  pin_version(): number;
  pin_input(size: number): number;
  pin_lsp(): number;
  pin_output(): number;
};

export async function instantiate(wasm: WasmSource, home?: string): Promise<Exchange> {
  const log = () => ConsoleStdout.lineBuffered((line) => console.error(line));
  const wasi = new WASI(
    [],
    home ? [`HOME=${home}`] : [],
    [new OpenFile(new File([])), log(), log()],
    { debug: false },
  );
  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  const source = await wasm;
  const { instance } = await (source instanceof Response
    ? WebAssembly.instantiateStreaming(source, imports)
    : WebAssembly.instantiate(source, imports));
  const exports = instance.exports as Exports;
  wasi.initialize({ exports });

  const version = exports.pin_version();
  if (version !== interfaceVersion) {
    throw new Error(`the module has interface version ${version}, not ${interfaceVersion}`);
  }
  return (message) => JSON.parse(call(exports, JSON.stringify(message)));
}

function call(exports: Exports, input: string): string {
  // Any call may grow the memory and detach its buffer, so a view is made only when it is used.
  // Addresses are unsigned, but arrive as signed integers.
  const view = (address: number, length: number) =>
    new Uint8Array(exports.memory.buffer, address >>> 0, length);

  const bytes = new TextEncoder().encode(input);
  const address = exports.pin_input(bytes.length);
  // With no buffer the input was too large, and the call below answers with an error.
  if (address !== 0) view(address, bytes.length).set(bytes);
  const length = exports.pin_lsp();
  return new TextDecoder().decode(view(exports.pin_output(), length));
}
