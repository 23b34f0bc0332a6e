import { serve } from "@pin-lsp/worker";

// The first message is the module, and the first reply says whether it started. The rest is LSP.
self.onmessage = ({ data }: MessageEvent<BufferSource>) =>
  serve(data, self).then(
    () => self.postMessage({}),
    (error) => self.postMessage({ failure: String(error) }),
  );
