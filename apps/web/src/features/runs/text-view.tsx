import { clsx } from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { chunksOf } from './long-text.ts';
import { MarkedText } from './marked-text.tsx';

const laidOutInView = '[contain-intrinsic-height:auto_5000px] [content-visibility:auto]';

interface TextViewProps {
  text: string;
  /** Draws the opening of the text, which is all of any but a very long one. */
  opening?: (text: string) => ReactNode;
}

/** Text of any length, in full. The browser lays out only the pieces that are in view. */
export function TextView({ text, opening }: TextViewProps): ReactNode {
  return useMemo(
    () =>
      chunksOf(text).map((chunk, index) => (
        <div key={index} className={index > 0 ? laidOutInView : undefined}>
          {index === 0 && opening ? opening(chunk) : <MarkedText text={chunk} />}
        </div>
      )),
    [text, opening],
  );
}

/** The sunken box that holds a value. */
export function ValueBox({ prose, children }: { prose?: boolean; children: ReactNode }): ReactNode {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard
      tabIndex={0}
      className={clsx(
        'max-h-[min(28rem,45vh)] min-h-9 shrink-0 overflow-auto rounded-control border bg-surface-sunken px-2.5 py-2 text-sm/5 whitespace-pre-wrap wrap-anywhere',
        !prose && 'font-mono',
      )}
    >
      {children}
    </div>
  );
}
