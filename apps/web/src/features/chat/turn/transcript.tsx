import { type ReactNode, useEffect, useRef } from 'react';

/** A scrolling column that stays at its end while it grows, and returns there when `latest` changes. */
export function Transcript({ latest, children }: { latest: string | undefined; children: ReactNode }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (latest) scroller.current?.scrollTo({ top: 0 });
  }, [latest]);
  // A reversed column counts its scroll from the end, so the browser keeps it there.
  return (
    <div ref={scroller} className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
      <section aria-label="Messages" className="mx-auto flex w-full max-w-3xl shrink-0 grow flex-col gap-4 p-4">
        {children}
      </section>
    </div>
  );
}
