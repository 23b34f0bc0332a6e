// Checks the config on standard input with the module named by the argument.
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

// The fast calls of node:wasi can crash Node.js or corrupt a long-lived instance.
setFlagsFromString("--no-turbo-fast-api-calls");

const wasi = new WASI({ version: "preview1" });
const code = await readFile(process.argv[2]);
const { instance } = await WebAssembly.instantiate(code, wasi.getImportObject());
wasi.initialize(instance);
const { memory, pin_input, pin_validate, pin_output } = instance.exports;

// Any call may replace memory.buffer, so each view is made again.
const view = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);

function validate(request) {
  const input = new TextEncoder().encode(JSON.stringify(request));
  const address = pin_input(input.length);
  if (address !== 0) view(address, input.length).set(input);
  const length = pin_validate();
  return JSON.parse(new TextDecoder().decode(view(pin_output(), length)));
}

const files = { "harness.toml": await text(process.stdin) };
const reply = validate({ entry: "harness.toml", scope: "global", files });
if (reply.error) throw new Error(reply.error);
for (const d of reply.diagnostics) console.log(`${d.severity}: ${d.message} [${d.code}]`);
