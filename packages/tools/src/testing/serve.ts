import { createEgress } from '@bridle/egress';
import { type RequestHandler, startServer } from '@bridle/egress/testing';
import { onTestFinished } from 'vitest';

/** A loopback server and an egress that reaches only it, both closed when the test ends. */
export async function serve(handler: RequestHandler = (_, response) => response.end(), options?: { tls: boolean }) {
  const server = await startServer(handler, options);
  const egress = createEgress({ allowHosts: [server.host], resolve: async () => [] });
  onTestFinished(async () => {
    await Promise.all([egress.close(), server.close()]);
  });
  return { ...server, egress };
}

/** A server that always gives this reply. */
export function serveContent(contentType: string, body: string | Buffer, status = 200) {
  return serve((_, response) => response.writeHead(status, { 'content-type': contentType }).end(body));
}
