import { Readability } from '@mozilla/readability';
import { buildDocument, type DomDocument, type DomElement, type ParsedHtml } from './dom.ts';
import { clarifyText } from './inline-text.ts';
import { measureText } from './measure-text.ts';
import { isDataTable } from './tables.ts';

/** Elements that hold nothing to read. */
export const unreadElements = new Set(['script', 'style', 'template', 'svg', 'iframe', 'link', 'noembed', 'noframes']);

const LEAST_PROSE_BYTES = 400;
const LONG_ARTICLE_BYTES = 1500;

export function removeHidden(body: DomElement): void {
  for (const hidden of body.querySelectorAll('title, [hidden], [style*="display:none"], [style*="display: none"]')) {
    hidden.remove();
  }
}

/** All that a page shows but the site's own navigation, banner and footer. */
function contentRegion({ body }: DomDocument): DomElement {
  removeHidden(body);
  const furniture = body
    .querySelectorAll('nav, [role=navigation], [role=banner], [role=contentinfo], header, footer')
    .filter(
      (element) =>
        !element.closest('main, [role=main], article, section, li, td') && !element.querySelector('h1, h2, h3, table'),
    );
  const total = measureText(body);
  const furnitureBytes = furniture.map(measureText).reduce((sum, { plain, linked }) => sum + plain + linked, 0);
  // A site map is nothing but navigation.
  if (furnitureBytes < 0.9 * (total.plain + total.linked)) for (const element of furniture) element.remove();
  return body;
}

function plainBytes(elements: DomElement[]): number {
  return elements.reduce((sum, element) => sum + measureText(element).plain, 0);
}

function dataTables(root: DomElement): DomElement[] {
  return root.querySelectorAll('table').filter(isDataTable);
}

/** Whether most of the text is in a run of like items: products, posts, results. */
function isListing(region: DomElement, regionBytes: number): boolean {
  const titleLinks = region.querySelectorAll(':is(h1, h2, h3, h4) a:not([href^="#"]), a :is(h2, h3, h4)');
  const titles = new Set([...titleLinks, ...region.querySelectorAll('article')]);
  const itemsByParent = new Map<DomElement, Set<DomElement>>();
  for (const title of titles) {
    for (let item = title; item.parentElement; item = item.parentElement) {
      const items = itemsByParent.get(item.parentElement) ?? new Set();
      if (items.has(item)) break;
      itemsByParent.set(item.parentElement, items.add(item));
    }
  }
  return itemsByParent.values().some((items) => {
    if (items.size < 3) return false;
    const sizes = [...items].map((item) => measureText(item).plain);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    return total > 0.7 * regionBytes && sizes.every((size) => size < 0.5 * total);
  });
}

function findArticle(document: DomDocument): DomElement | undefined {
  // Readability takes a table with no header for layout, unless it has a summary.
  for (const table of dataTables(document.body)) table.setAttribute('summary', 'data');
  // Readability drops the styles that this reads.
  clarifyText(document.body, document);
  const serializer = (node: unknown): DomElement => node as DomElement;
  return (
    new Readability<DomElement>(document as never, { serializer, keepClasses: true }).parse()?.content ?? undefined
  );
}

/** A page's article. Of any other page, where Readability would keep a part and drop the rest, all the content. */
export function mainContent(parsed: ParsedHtml, document: DomDocument): DomElement {
  const region = contentRegion(document);
  const whole = (): DomElement => clarifyText(region, document);
  const page = measureText(region);
  if (page.prose < LEAST_PROSE_BYTES || isListing(region, page.plain)) return whole();

  const article = findArticle(buildDocument(parsed, unreadElements));
  if (!article) return whole();
  const { plain, prose } = measureText(article);
  const lostTableBytes = plainBytes(dataTables(region)) - plainBytes(dataTables(article));
  // A short text must be most of the page, and nearly all of one that does not call itself an article.
  const leastShare = document.querySelector('article, meta[property="og:type"][content=article]') ? 0.5 : 0.8;
  const isSubstantial = prose >= LONG_ARTICLE_BYTES || plain >= leastShare * page.plain;
  const keepsTables = lostTableBytes <= (prose >= LONG_ARTICLE_BYTES ? 0.25 * plain : 0);
  return isSubstantial && keepsTables ? article : whole();
}
