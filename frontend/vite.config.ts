/// <reference types="vitest/config" />
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const SERVER = { target: "http://127.0.0.1:8000", changeOrigin: false };

export default defineConfig({
  plugins: [react()],
  logLevel: "warn",
  build: {
    outDir: "../platform/streetscribe/pages",
    emptyOutDir: true,
    // A style sheet that failed to load in an outage would never be asked for again.
    cssCodeSplit: false,
    chunkSizeWarningLimit: 700,
  },
  test: { setupFiles: "src/work/testing/browser.ts" },
  server: { proxy: { "/api": SERVER, "/fonts": SERVER } },
});
