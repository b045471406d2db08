import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any host.
  base: "./",
  worker: { format: "es" },
  // The content security policy allows no data: addresses.
  build: { assetsInlineLimit: 0, modulePreload: false, reportCompressedSize: false },
  plugins: [
    VitePWA({
      injectRegister: false,
      strategies: "injectManifest",
      srcDir: "src",
      filename: "sw.ts",
      injectManifest: {
        globPatterns: ["**/*.{html,css,js,wasm,jpg,svg}"],
        maximumFileSizeToCacheInBytes: 32 << 20,
        rollupFormat: "iife",
      },
      manifest: {
        name: "sudolens",
        short_name: "sudolens",
        description: "Scan a sudoku, then solve it, check it or play on. All on your device.",
        theme_color: "#f6f3ec",
        background_color: "#f6f3ec",
        share_target: {
          action: "share",
          method: "POST",
          enctype: "multipart/form-data",
          params: { text: "text", url: "url", files: [{ name: "file", accept: ["image/*"] }] },
        },
        icons: [
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
    }),
  ],
});
