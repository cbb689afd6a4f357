import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** The cookies that an answer sets, as a request's headers. */
export const cookiesOf = ({ headers }) => ({
  cookie: headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; '),
});

/** Calls a test's own server with any `Host`, which fetch does not allow. */
export async function sendRaw(bridle, method, path, headers = {}, body?) {
  const sent = request(bridle.server.url + path, { method, headers }).end(body && JSON.stringify(body));
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}
