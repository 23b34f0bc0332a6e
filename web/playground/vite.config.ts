import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { precompressWasm } from "./precompress.ts";

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [precompressWasm()],
  resolve: { alias: { "@bin": fileURLToPath(new URL("../../bin", import.meta.url)) } },
  build: {
    // The content security policy admits no data: URL for a font.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    license: { fileName: "licenses.txt" },
    reportCompressedSize: false,
  },
  preview: { host: "127.0.0.1" },
});
