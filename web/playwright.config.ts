import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 4179;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // Each page already runs several workers.
  workers: 1,
  reporter: "list",
  projects: [
    { name: "page", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "bench.ts" },
  ],
  use: {
    // From a folder, as a host may serve it.
    baseURL: `http://127.0.0.1:${PORT}/any/folder/`,
    viewport: { width: 1280, height: 900 },
    launchOptions: { executablePath },
  },
  webServer: {
    // Vite allows one server for each mode, so this one can run beside `web/serve`.
    command: `vite preview --mode test --port ${PORT} --strictPort --base /any/folder/`,
    port: PORT,
    // A server that is killed outright leaves its lock, which can stop the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 2000 },
  },
});
