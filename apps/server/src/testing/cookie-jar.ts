/** One browser's cookies for one site. */
export function cookieJar() {
  const cookies = new Map();
  return {
    headers: () => ({ cookie: [...cookies.values()].join('; ') }),
    take(response) {
      for (const [pair] of response.headers.getSetCookie().map((cookie) => cookie.split(';')))
        cookies.set(pair.split('=')[0], pair);
      return response;
    },
  };
}
