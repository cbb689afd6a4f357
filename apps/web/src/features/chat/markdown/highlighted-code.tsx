import { common, createLowlight } from 'lowlight';
import { type ReactNode, useMemo } from 'react';
import './highlighted-code.css';

const lowlight = createLowlight(common);

/** Past this, code stays plain: some grammars take more than linear time, and a growing block is read again and again. */
const MOST_CHARACTERS = 20_000;

type Tokens = ReturnType<typeof lowlight.highlight>['children'];

function spansOf(tokens: Tokens): ReactNode {
  return tokens.map((token, index) => {
    if (token.type !== 'element') return token.type === 'text' && token.value;
    return (
      <span key={index} className={(token.properties.className as string[]).join(' ')}>
        {spansOf(token.children)}
      </span>
    );
  });
}

/** Code in the colours of its language, if that is known. It is made of text nodes, and never parsed as HTML. */
export default function HighlightedCode({ code, language }: { code: string; language: string }): ReactNode {
  return useMemo(
    () =>
      lowlight.registered(language) && code.length <= MOST_CHARACTERS
        ? spansOf(lowlight.highlight(language, code).children)
        : code,
    [code, language],
  );
}
