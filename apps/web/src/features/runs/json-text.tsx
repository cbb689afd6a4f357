import type { Json } from '@bridle/flow';
import { type ReactNode, useMemo } from 'react';
import { prettyJson } from './long-text.ts';
import { MarkedText } from './marked-text.tsx';
import { TextView } from './text-view.tsx';

/** A string, which may be cut short and may be a key; a number or a word; or what lies between them. */
const jsonToken = /"(?:[^"\\]|\\.?)*(?:":?|$)|[\w.+-]+|[^"\w.+-]+/g;

function colourOf(token: string): string {
  if (token.startsWith('"')) return token.endsWith('":') ? 'text-text-3' : 'text-text';
  return /^[\w-]/.test(token) ? 'text-accent' : 'text-text-3';
}

function coloured(json: string): ReactNode {
  return [...json.matchAll(jsonToken)].map(({ 0: token, index }) => (
    <span key={index} className={colourOf(token)}>
      <MarkedText text={token} />
    </span>
  ));
}

/** Coloured JSON with no box around it. */
export function JsonText({ value }: { value: Json }): ReactNode {
  const text = useMemo(() => prettyJson(value), [value]);
  return <TextView text={text} opening={coloured} />;
}
