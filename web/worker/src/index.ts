import { instantiate, type WasmSource } from "./module";

/** A worker's global scope, or one end of a `MessageChannel`. */
export interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => unknown) | null;
}

/**
 * Runs the language server on `port`, which carries JSON-RPC messages as objects. Messages
 * that arrive while the module compiles are answered in order once it is ready. `home` is
 * what `~` means in a config; without it such paths are unknown.
 *
 * The promise rejects if the module cannot start. A later trap is thrown from the port's
 * handler, so a worker's owner sees it as an `error` event.
 */
export async function serve(wasm: WasmSource, port: Port, home?: string): Promise<void> {
  const early: unknown[] = [];
  port.onmessage = (event) => early.push(event.data);

  const exchange = await instantiate(wasm, home);
  const relay = (message: unknown) => {
    for (const reply of exchange(message)) port.postMessage(reply);
  };
  port.onmessage = (event) => relay(event.data);
  for (const message of early.splice(0)) relay(message);
}
