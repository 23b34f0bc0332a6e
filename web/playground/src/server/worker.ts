import { serve } from "@pin-lsp/worker";

self.onmessage = ({ data }: MessageEvent<{ wasmUrl: string; port: MessagePort }>) => {
  const wasm = fetch(data.wasmUrl);
  // Any home will do: it lets drop-ins lie in a folder under ~.
  serve(wasm, data.port, "/home/you").then(
    () => self.postMessage(null),
    (error) => self.postMessage(String(error)),
  );
};
