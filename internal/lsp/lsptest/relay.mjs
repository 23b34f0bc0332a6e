// Answers each line of standard input with a line from the wasm module named by the argument.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

setFlagsFromString("--no-turbo-fast-api-calls");
const wasi = new WASI({ version: "preview1" });
const code = readFileSync(process.argv[2]);
const { instance } = await WebAssembly.instantiate(code, wasi.getImportObject());
wasi.initialize(instance);
const { memory, pin_input, pin_lsp, pin_output } = instance.exports;

for await (const line of createInterface({ input: process.stdin })) {
  const size = Buffer.byteLength(line);
  const input = pin_input(size);
  Buffer.from(memory.buffer, input, size).write(line);
  const length = pin_lsp();
  const output = pin_output();
  process.stdout.write(
    Buffer.concat([Buffer.from(memory.buffer, output, length), Buffer.from("\n")]),
  );
}
