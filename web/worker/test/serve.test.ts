import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Port, serve } from "../src/index";

const wasm = new Uint8Array(readFileSync(new URL("../../../bin/pinwasm.wasm", import.meta.url)));
const initialize = { id: 1, method: "initialize", params: { capabilities: {} } };

function client() {
  const received: unknown[] = [];
  const port: Port = { postMessage: (message) => received.push(message), onmessage: null };
  const send = (message: object) =>
    port.onmessage?.(new MessageEvent("message", { data: { jsonrpc: "2.0", ...message } }));
  return { port, send, received };
}

function open(text: string, name = "harness.toml") {
  const textDocument = {
    uri: `file:///harness/${name}`,
    languageId: "toml",
    version: 1,
    text,
  };
  return { method: "textDocument/didOpen", params: { textDocument } };
}

test("messages sent before the module is ready are answered in order", async () => {
  const { port, send, received } = client();
  const response = new Response(wasm, { headers: { "content-type": "application/wasm" } });
  const ready = serve(Promise.resolve(response), port);
  send(initialize);
  send({ id: 2, method: "pin/routes", params: {} });
  expect(received).toEqual([]);
  await ready;
  expect(received).toMatchObject([
    { id: 1, result: { capabilities: {} } },
    { id: 2, result: { routes: expect.arrayContaining(["openrouter"]) } },
  ]);
});

test("a document that grows the memory is checked at the right place", async () => {
  const { port, send, received } = client();
  await serve(wasm, port);
  send(initialize);
  send(open(`# ${"é".repeat(3 << 20)}\n[harness.a]\nharness = "nowhere"\n`));
  expect(received.at(-1)).toMatchObject({
    params: { diagnostics: [{ range: { start: { line: 2, character: 10 } } }] },
  });
});

test("YAML that would overflow the stack is refused", async () => {
  const { port, send, received } = client();
  await serve(wasm, port);
  send(initialize);
  send(open("[".repeat(100_000), "litellm.yaml"));
  send(open('[gateways]\n"http://localhost:4000" = "litellm.yaml"\n', "pin-lsp.toml"));
  send(open('[harness.a]\nharness = "pi"\n'));
  expect(JSON.stringify(received)).toContain("nested too deeply");
});

test("an oversized message gets an error, and the server carries on", async () => {
  const { port, send, received } = client();
  await serve(wasm, port);
  send(open("#".repeat(65 << 20)));
  send(initialize);
  expect(received).toContainEqual(expect.objectContaining({ error: expect.anything() }));
  expect(received.at(-1)).toMatchObject({ id: 1, result: {} });
});

test("bytes that are not a module reject", async () => {
  await expect(serve(new Uint8Array(8), client().port)).rejects.toThrow(WebAssembly.CompileError);
});
