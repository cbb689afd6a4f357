/**
 * The outside world, which opens no connection. `routes` has, by path, a function from a request to `{ status, body,
 * headers }`, or to a promise of that. Any other path is answered with itself.
 */
export function testApi(routes) {
  const requests = [];
  async function request({ method, url, headers, signal }) {
    const received = { method, path: url.pathname, headers, signal };
    requests.push(received);
    const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const reply = await Promise.race([routes[url.pathname]?.(received), aborted]);
    const { status = 200, body = url.pathname, headers: more } = reply ?? {};
    return {
      status,
      url,
      headers: { 'content-type': 'application/json', ...more },
      body: Buffer.from(JSON.stringify(body)),
    };
  }
  return { request, requests, paths: () => requests.map(({ path }) => path) };
}

/** A route that keeps its caller waiting until `answer`. `reached` gives the request. */
export function held() {
  const [reached, answered] = [Promise.withResolvers(), Promise.withResolvers()];
  const route = (request) => {
    reached.resolve(request);
    return answered.promise;
  };
  return Object.assign(route, { reached: reached.promise, answer: answered.resolve });
}

/** A route that answers with these statuses, one after another, and then with 200. */
export function statuses(...list) {
  return () => ({ status: list.shift() });
}
