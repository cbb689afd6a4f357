import { Marked } from 'marked';
import { escapeHtml } from './encodings.ts';

let checkTime: (() => void) | undefined;

// The text is often a model's or a stranger's: its HTML stays text, and an image, which would load by itself and
// could carry data away in its URL, is reduced to its description.
const marked = new Marked({
  // These match nothing. They are asked at each step, and some texts take the square of their length.
  extensions: (['block', 'inline'] as const).map((level) => ({
    name: level,
    level,
    tokenizer: () => void checkTime?.(),
  })),
  renderer: {
    html: ({ text }) => escapeHtml(text),
    image: ({ text }) => escapeHtml(text),
    text: (token) => ('escaped' in token && token.escaped ? escapeHtml(token.text) : false),
    link({ href, tokens }) {
      return /^(https?|mailto):/i.test(href) ? false : this.parser.parseInline(tokens);
    },
  },
});

/** Markdown as HTML that is safe to send by mail. `check` is called as it goes, and may stop it by throwing. */
export function markdownToHtml(text: string, check: () => void): string {
  checkTime = check;
  try {
    return marked.parser(marked.lexer(text));
  } finally {
    checkTime = undefined;
  }
}
