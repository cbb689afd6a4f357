// A browser gets this in place of markdown.ts. It needs the parser only to preview a template that uses the filter.
let loaded: typeof import('./markdown.ts') | undefined;

/** Must have resolved before a browser fills a template with the `markdown` filter. */
export async function loadMarkdown(): Promise<void> {
  loaded = await import('./markdown.ts');
}

export function markdownToHtml(text: string, check: () => void): string {
  if (!loaded) throw new Error('The markdown filter has not been loaded');
  return loaded.markdownToHtml(text, check);
}
