import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractPage } from './extract-page.ts';

const page = (html: string, selector?: string) => extractPage({ html, url: 'https://a.test/', selector });
const prose = `<p>${'The river rose through the night, and by morning the mill was under water. '.repeat(4)}</p>`;
const span = (name: string, text: string) => `<span class="${name}">${text}</span>`;

test.each([
  // Prices
  ['$19<sup>99</sup>', '$19.99'],
  ['<sup>$</sup>1,299<small>00</small>', '$1,299.00'],
  ['$19.<sup>99</sup>, $5<sup>.50</sup>', '$19.99, $5.50'],
  ['1.299<sup>95</sup>&nbsp;€ or 19<sup>€99</sup>', '1.299,95\u00a0€ or 19€99'],
  ['$3.49<sup>9</sup> and $19<sup>2</sup> and $19.99<sup>12</sup>', '$3.49⁹ and $19² and $19.99¹²'],
  ['$19<span style="vertical-align: super">99</span>', '$19.99'],
  [span('sign', '$') + span('whole', '19') + span('price__cents', '99'), '$19.99'],
  [
    span('a-offscreen', '$19.99') +
      span('', `${span('s', '$')}19${span('a-price-decimal', '.')}${span('a-price-fraction', '99')}`),
    '$19.99 $19.99',
  ],
  ['<span>$19</span><span>99</span>, $19<span>99</span>', '$19 99, $19 99'],
  ['<span>19€</span><span>24€</span> <span>$20</span><span>-15%</span>', '19€ 24€ $20 -15%'],
  ['$19<span style="font-size: 60%">99</span>/mo, $19<font size=1>99</font>', '$19.99/mo, $19 99'],
  ['<del>$20</del><ins>$15</ins>', '~~$20~~ $15'],
  ['<span style="text-decoration: line-through">20</span>15', '~~20~~ 15'],
  [span('old-price', '$20<sup>00</sup>') + span('price', '$15<sup>00</sup>'), '~~$20.00~~ $15.00'],
  [span('has-old-price', `${span('line-through', '$20')} $15`), '~~$20~~ $15'],
  // Powers, marks and fractions
  ['10<sup>6</sup> m<sup>2</sup>, 10<sup>−12</sup>, H<sub>2</sub>O, 101<sub>2</sub>', '10⁶ m², 10⁻¹², H₂O, 101₂'],
  ['10<sup>k</sup>, 2<sup><var>n</var>+1</sup>, 2<sup>0.5</sup>, V<sub>max</sub>', '10^k, 2^(n+1), 2^(0.5), V\\_(max)'],
  ['2<sup>2<sup>3</sup></sup>, 2<sup>n</sup>3', '2^(2³), 2^n 3'],
  [
    'in 2024<sup>1,2</sup>, $5<sup><a href="#n">12</a></sup>, 7<sup>[3]</sup>',
    'in 2024¹,², $5[¹²](https://a.test/#n), 7\\[3\\]',
  ],
  ['21<sup>st</sup>, M<sup>me</sup>, Acme<sup>®</sup>, 5<sup>*</sup>', '21st, Mme, Acme®, 5\\*'],
  ['1<sup>1</sup>/<sub>2</sub> cups, 1<span class="frac">1/2</span>, 1½', '1¹/₂ cups, 1 1/2, 1½'],
  ['1<span class="fraction">15/16</span>, 7<sup>1</sup><sup>2</sup>', '1 15/16, 7¹ ²'],
  [
    '<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>+</mo><msup><mn>10</mn><mn>3</mn></msup></math>',
    '1 1/2 +10^3',
  ],
  ['<math><semantics><msqrt><mn>2</mn></msqrt><annotation>\\sqrt2</annotation></semantics></math>', '√2'],
  ['<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>', '漢(kan)'],
  // Two things
  [span('stars', '4.5') + span('count', '120') + span('note', 'Reviews'), '4.5 120 Reviews'],
  ['4<svg></svg>12, 4<i class="icon"></i>12', '4 12, 4 12'],
  [span('label', 'Shipping') + span('value', 'Free'), 'Shipping Free'],
  // One thing
  ['20<wbr>24, 20<!-- -->24, <mark>20</mark>24, 20<span>24</span>', '2024, 2024, 2024, 2024'],
  ['<span lang="en">20</span><span style="color: red">24</span>', '2024'],
  [`${span('first', 'T')}he ${span('a', 'un')}${span('b', 'usual')} dis&shy;covery`, 'The unusual discovery'],
  [
    `${span('n', '5')}${span('unit', 'GB')}, ${span('n', '19')}${span('sign', '€')}, <span>You</span><span>Tube</span>`,
    '5GB, 19€, YouTube',
  ],
  [`${span('a', '1,')}${span('b', '299')}${span('c', '.00')}`, '1,299.00'],
  [`<code>${span('a', '1')}${span('b', '0')}</code>`, '`10`'],
])('%s reads %s: alone, selected and in an article', (html, markdown) => {
  expect(page(html).markdown).toBe(markdown);
  expect(page(`<p>${html}</p>`, 'p').markdown).toBe(markdown);
  const article = page(`<article>${prose.repeat(6)}<p>It is ${html} today.</p></article><div class=sidebar>Join</div>`);
  expect(article.markdown.split('\n').at(-1)).toBe(`It is ${markdown} today.`);
});

test('a heading that stands for the title, a summary and a part of a price are read alike', () => {
  expect(page('<h1>Only<br>$19<sup>99</sup></h1>').title).toBe('Only $19.99');
  expect(page('<details><summary>Plan A</summary>dds up</details>').markdown).toBe('Plan A\n\ndds up');
  expect(page('$19<sup>99</sup>', 'sup').markdown).toBe('99');
});

test('two numbers in elements of their own are never read as one longer number', async () => {
  const tag = fc.constantFrom('span', 'span class=a', 'sup', 'sub', 'small', 'time', 'a', 'label', 'x-price', 'ins');
  const wrap = (name: string, text) => `<${name}>${text}</${name.split(' ')[0]}>`;
  const property = fc.property(
    fc.constantFrom('', '$'),
    tag,
    fc.nat(999),
    tag,
    fc.nat(999),
    (sign, one, a, other, b) => {
      const { markdown } = page(wrap(one, sign + a) + wrap(other, b));
      expect(markdown.match(/\d+|[⁰¹²³⁴-⁹]+|[₀-₉]+/g).map((digits) => Number(digits.normalize('NFKC')))).toEqual([
        a,
        b,
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
