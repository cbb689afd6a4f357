import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { compress } from 'hono/compress';
import { secureHeaders } from 'hono/secure-headers';
import type { App } from './mount.ts';
import type { Site } from './site.ts';

const self = ["'self'"];

/** Serves the built app. Mounted last, so that none of this is on a run's path. */
export function mountWebApp(app: App, site: Site, root: string | undefined): void {
  if (!root || !existsSync(join(root, 'index.html'))) return;
  const contentSecurityPolicy = {
    defaultSrc: self,
    // The app's menus and dialogs add style elements.
    styleSrc: [...self, "'unsafe-inline'"],
    imgSrc: [...self, 'data:'],
    fontSrc: [...self, 'data:'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: self,
    frameAncestors: ["'none'"],
  };
  // Any site's page may load this one file, which holds nothing of a workspace's.
  app.get(
    '/chat-box.js',
    compress(),
    async (context, next) => {
      await next();
      context.header('access-control-allow-origin', '*');
      context.header('x-content-type-options', 'nosniff');
      context.header('cache-control', 'public, max-age=300');
    },
    serveStatic({ root }),
  );
  app.get(
    '*',
    secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false, xFrameOptions: 'DENY' }),
    compress(),
    async (context, next) => {
      site.assertHost(context.env.incoming);
      await next();
      // An asset's name holds a digest of its content.
      const isAsset = context.res.ok && context.req.path.startsWith('/assets/');
      context.header('cache-control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  );
  app.get('*', serveStatic({ root }));
  app.get('/assets/*', (context) => context.notFound());
  app.get('*', serveStatic({ root, path: 'index.html' }));
}
