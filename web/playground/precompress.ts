import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/**
 * Puts a gzipped copy beside the wasm module, and has the preview server send it, as static hosts
 * do. Compressing the module for each request takes longer than all the rest of the page's start.
 */
export function precompressWasm(): Plugin {
  return {
    name: "precompress-wasm",
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset" || !file.fileName.endsWith(".wasm")) continue;
        const source = gzipSync(file.source);
        this.emitFile({ type: "asset", fileName: `${file.fileName}.gz`, source });
      }
    },
    configurePreviewServer({ middlewares, config: { root, build } }) {
      middlewares.use(({ url = "", headers }, response, next) => {
        if (!url.endsWith(".wasm") || !headers["accept-encoding"]?.includes("gzip")) return next();
        const copy = resolve(root, build.outDir, build.assetsDir, `${basename(url)}.gz`);
        const send = (bytes: Buffer) => {
          response.setHeader("Content-Type", "application/wasm");
          response.setHeader("Content-Encoding", "gzip");
          response.end(bytes);
        };
        readFile(copy).then(send, () => next());
      });
    },
  };
}
