import { serve } from "@pin-lsp/worker";

self.onmessage = ({ data }: MessageEvent<{ wasmUrl: string; port: MessagePort }>) => {
  const wasm = fetch(data.wasmUrl);
  serve(wasm, data.port).then(
    () => self.postMessage(null),
    (error) => self.postMessage(String(error)),
  );
};
