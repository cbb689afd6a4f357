import { Marked } from 'marked';
import { escapeHtml } from './encodings.ts';

// The text is often a model's or a stranger's: its HTML stays text, and an image, which would load by itself and
// could carry data away in its URL, is reduced to its description.
const marked = new Marked({
  renderer: {
    html: ({ text }) => escapeHtml(text),
    image: ({ text }) => escapeHtml(text),
    text: (token) => ('escaped' in token && token.escaped ? escapeHtml(token.text) : false),
    link({ href, tokens }) {
      return /^(https?|mailto):/i.test(href) ? false : this.parser.parseInline(tokens);
    },
  },
});

/** Markdown as HTML that is safe to send by mail. */
export function markdownToHtml(text: string): string {
  return marked.parse(text, { async: false });
}
