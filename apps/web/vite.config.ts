import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// The Host header is kept, so that the server sees the browser's requests as same-origin.
const server = { target: process.env.BRIDLE_URL ?? 'http://127.0.0.1:7420', changeOrigin: false };

export default defineConfig({
  plugins: [react(), tailwindcss()],
  // Assets stay files, so that a content security policy need not allow data: URLs.
  build: { outDir: '../../dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
  server: { proxy: { '/api': server, '^/run/': server, '/healthz': server } },
});
