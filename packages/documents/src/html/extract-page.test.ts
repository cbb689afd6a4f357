import { expect, test } from 'vitest';
import { extractPage } from './extract-page.ts';

const read = (html: string, selector?: string) => extractPage({ html, url: 'https://a.test/x/y', selector })?.markdown;
const paragraph =
  '<p>The river rose through the night, and by morning the lower fields, the mill and the old road were under water. Nobody in the village could remember the like of it.</p>';
const site = (content: string) =>
  `<nav><a href=/>Home</a></nav>${content}<footer>Imprint</footer><script>track()</script>`;

test('an article comes without its context, and with a table that has no header', () => {
  const table = '<div><table><tr><td>Mon<td>3 m<tr><td>Tue<td>5 m</table></div>';
  const markdown = read(
    site(`<article>${paragraph.repeat(12)}${table}</article><div class=sidebar>Subscribe now</div>`),
  );
  expect(markdown).toContain('|  |  |\n| --- | --- |\n| Mon | 3 m |\n| Tue | 5 m |');
  expect(markdown).not.toMatch(/Home|Imprint|Subscribe|track/);
});

test('a listing keeps every item', () => {
  const card = (_, index) =>
    `<div class=card><h3><a href=/p/${index}>Item ${index}</a></h3>${paragraph}<div class=meta>$${index}9</div></div>`;
  const markdown = read(site(Array.from({ length: 20 }, card).join('')));
  expect(markdown.match(/### \[Item \d+\]\(https:\/\/a.test\/p\/\d+\)/g)).toHaveLength(20);
  expect(markdown.match(/\$\d+9/g)).toHaveLength(20);
  expect(markdown).not.toMatch(/Home|Imprint/);
});

test('a dashboard keeps its figures beside its prose', () => {
  const figures = '<div class=widget><b>Uptime</b> 99.9%</div><aside><table><tr><th>API<td>Down</table></aside>';
  expect(read(site(`<div>${paragraph.repeat(4)}</div>${figures}`))).toMatch(
    /river.*Uptime.*99\.9%.*\| API \| Down \|/s,
  );
});

test.each([
  ['bare text', 'bare text'],
  ['', ''],
  ['&lt;img src=x&gt; &amp;lt; a &lt; b', '\\<img src=x> \\&lt; a < b'],
  ['<nav><a href=/a>Only</a></nav>', '[Only](https://a.test/a)'],
  ['<html><body>in</body></html> after', 'in after'],
  ['<base href=/docs/><A HREF="a (1)">A</A> <a href="javascript:go()">B</a>', '[A](https://a.test/docs/a%20\\(1\\)) B'],
  ['<img src=i.png alt=I> <img src="data:image/png;base64,AAAA" alt=J>', '![I](https://a.test/x/i.png) J'],
  ['<ol start=3><li>a<ul><li>b</ul><li>c</ol>', '3. a\n   - b\n4. c'],
  ['<pre class=language-js>a_b<br>  ```</pre>', '````js\na_b\n  ```\n````'],
  ['<p hidden>no</p><p>yes', 'yes'],
  [
    '<table><caption>C</caption><tr><th colspan=2>H<th>I<tr><td rowspan=2>a<td>b||c<td><ul><li>1<li>2</ul><tr><td><td>e</table>',
    'C\n\n| H |  | I |\n| --- | --- | --- |\n| a | b\\|\\|c | - 1<br>- 2 |\n| a |  | e |',
  ],
  ['<table><tr><td><h1>Laid out</h1><td>by a table</table>', '# Laid out\n\nby a table'],
  [`${'<div>'.repeat(3000)}deep`, 'deep'],
])('converts case %#', (html, markdown) => expect(read(html)).toBe(markdown));

test.each([
  ['.a', '<div class=a>1 <b class=a>2</b></div><p>no<p class=a>3', '1 **2**\n\n3'],
  ['tbody > tr', '<table><tr><th>k<th>v<tr><td>a<td>1</table>', '| k | v |\n| --- | --- |\n| a | 1 |'],
  ['td', '<table><tr><td>a<td>1</table>', 'a\n\n1'],
  ['a', '<a href=z>Z</a>', '[Z](https://a.test/x/z)'],
  ['html', '<p>all', 'all'],
  ['meta[name=description]', '<meta name=description content=About>', 'About'],
  ['script[type$=json]', '<script type=application/ld+json>{"a_b":1}</script>', '```\n{"a_b":1}\n```'],
])('reads just what %s matches', (selector, html, markdown) => expect(read(html, selector)).toBe(markdown));
