import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';

interface CodeBlockProps {
  code: string;
  copy?: boolean;
  copyLabel?: string;
  className?: string;
  /** Shown in place of `code`, which is still what gets copied. */
  children?: ReactNode;
}

/** Wrapped, scrolling code with a copy button. */
export function CodeBlock({ code, copy = true, copyLabel, className, children }: CodeBlockProps): ReactNode {
  return (
    <div className={clsx('relative flex min-w-0 flex-col rounded-control border bg-surface-sunken', className)}>
      <pre
        className={clsx(
          'min-h-9 overflow-auto py-2 pl-2.5 font-mono text-sm/5 whitespace-pre-wrap wrap-anywhere',
          copy ? 'pr-9' : 'pr-2.5',
        )}
      >
        {children ?? code}
      </pre>
      {copy && <CopyButton text={code} label={copyLabel} className="absolute top-1.5 right-1.5" />}
    </div>
  );
}
