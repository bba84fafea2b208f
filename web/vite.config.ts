import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let any host serve the page from any folder.
  base: "./",
  build: { license: { fileName: "licences.txt" } },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
