import { CatchBoundary } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense } from 'react';
import { CodeBlock } from '../../../ui/code-block.tsx';

const HighlightedCode = lazy(() => import('./highlighted-code.tsx'));

/** A block of code in an answer. It is plain until the grammars have loaded, and if they cannot be. */
export function FencedCode({ code, language }: { code: string; language: string | undefined }): ReactNode {
  return (
    <CodeBlock className="markdown-box" code={code}>
      {language && (
        <CatchBoundary getResetKey={() => language} errorComponent={() => code}>
          <Suspense fallback={code}>
            <HighlightedCode code={code} language={language} />
          </Suspense>
        </CatchBoundary>
      )}
    </CodeBlock>
  );
}
