import { expect, test } from 'vitest';
import { RedirectCookies } from './cookies.ts';
import { get, open, serve } from './testing/fixture.ts';

/** Follows redirects through these hosts and paths, each of which may set cookies. Gives each hop's Cookie header. */
async function cookiesSent(hops: [place: string, ...setCookie: string[]][], cookie?: string) {
  const urlOf = (index: number) => `http://${hops[index][0].replace('/', `:${server.port}/`)}`;
  const server = await serve((_, response) => {
    const next = server.requests.length;
    if (next < hops.length) response.writeHead(302, { location: urlOf(next), 'set-cookie': hops[next - 1].slice(1) });
    response.end();
  });
  const egress = open();
  await egress.request(get(urlOf(0), { headers: cookie ? { cookie } : {} }));
  await egress.request(get(urlOf(hops.length - 1)));
  expect(server.requests.pop().headers.cookie, 'the next request').toBeUndefined();
  return server.requests.map(({ headers }) => headers.cookie);
}

test('a redirect’s cookies go to the later hops, and to no other request', async () => {
  const first = ['a=1; Expires=Wed, 01 Jan 2200 00:00:00 GMT; HttpOnly', 'b="x y"; SameSite=Strict'];
  const sent = await cookiesSent([['a.test/', ...first], ['a.test/b', 'a=2'], ['a.test/c']]);
  expect(sent).toEqual([undefined, 'a=1; b="x y"', 'a=2; b="x y"']);
});

test.each([
  ['a=1', 'api.shop.test/', undefined],
  ['a=1; Domain=shop.test', 'api.shop.test/', 'a=1'],
  ['a=1; Domain=other.test', 'other.test/', undefined],
  ['a=1; Path=/in', 'www.shop.test/in/side', 'a=1'],
  ['a=1; Path=/in', 'www.shop.test/index', undefined],
  ['a=1; Secure', 'www.shop.test/', undefined],
  ['a=1; Max-Age=0', 'www.shop.test/', undefined],
  ['a=1; Max-Age=60', 'www.shop.test/', 'a=1'],
  ['a=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT', 'www.shop.test/', undefined],
  ['a=caf\xc3\xa9', 'www.shop.test/', 'a=caf\xc3\xa9'],
  [';;=', 'www.shop.test/', undefined],
])('after %j, %s gets %j', async (setCookie, next, expected) => {
  expect((await cookiesSent([['www.shop.test/', setCookie], [next]]))[1]).toBe(expected);
});

test('a cookie for a public suffix is dropped, and a secure one goes over HTTPS', () => {
  const cookies = new RedirectCookies();
  cookies.store('wide=1; Domain=co.uk\nsafe=1; Secure', new URL('https://shop.co.uk/'));
  expect(cookies.addTo(get('https://shop.co.uk/')).headers).toEqual({ cookie: 'safe=1' });
  expect(cookies.addTo(get('https://other.co.uk/')).headers).toBeUndefined();
});

test('a redirect replaces or expires the caller’s cookie of that name, and the others stay', async () => {
  const hops = [['127.0.0.1/', 'sid=new', 'old=; Max-Age=0', 'keep=no; Path=/elsewhere'], ['127.0.0.1/next']];
  expect((await cookiesSent(hops, 'sid=1; keep=a=b;old=2'))[1]).toBe('keep=a=b; sid=new');
});

test('the caller’s cookies never leave their origin, while a site’s own come back to it', async () => {
  const hops = [['shop.test/', 'state=1', 'all=1; Domain=shop.test'], ['id.shop.test/', 'id=1'], ['shop.test/back']];
  expect(await cookiesSent(hops, 'mine=secret')).toEqual(['mine=secret', 'all=1', 'state=1; all=1']);
});
