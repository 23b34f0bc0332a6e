import { type ExtensionContext, Uri, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/browser";
import { activateOn } from "./extension";
import { messageOf, section } from "./server";
import { FileSupply, withCurrentFiles } from "./supply";

export { deactivate } from "./extension";

export function activate(context: ExtensionContext): void {
  const read = (path: string) => workspace.fs.readFile(Uri.joinPath(context.extensionUri, path));
  let worker: Worker | undefined;
  let supply: FileSupply | undefined;
  activateOn(
    {
      async createClient(options) {
        worker?.terminate();
        supply?.dispose();
        try {
          const wasm = await read("server/pinwasm.wasm");
          // A worker cannot load from the extension's own URI when that is on a remote host.
          const script = new TextDecoder().decode(await read("out/worker.js"));
          worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
          await load(worker, wasm);
          const middleware = { ...options.middleware, ...withCurrentFiles(() => supply) };
          const client = new LanguageClient(section, section, worker, { ...options, middleware });
          supply = new FileSupply(client);
          return client;
        } catch (error) {
          throw new Error(
            `its WebAssembly module did not load (${messageOf(error)}). Reload the page, or install the extension again.`,
          );
        }
      },
      async updateCatalog() {
        throw new Error(
          "The web build carries its own catalog. Update the extension to get a newer one.",
        );
      },
    },
    context,
  );
}

function load(worker: Worker, wasm: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }: MessageEvent<{ failure?: string }>) =>
      data.failure ? reject(new Error(data.failure)) : resolve();
    worker.postMessage(wasm);
  });
}
