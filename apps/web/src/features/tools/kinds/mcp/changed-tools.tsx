import type { Drift } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Card } from '../../../../ui/card.tsx';
import { OwnToolLink } from '../../own-tool-link.tsx';
import { DriftChanges, DriftChip } from './drift-view.tsx';

/** Those of these tools that their server has changed or removed, each with the difference. */
export function ChangedTools({ tools }: { tools: { name: string; drift?: Drift }[] }): ReactNode {
  if (!tools.some(({ drift }) => drift)) return null;
  return (
    <Card title="Changed since review" hint="Models are still told the reviewed definition">
      {tools.map(
        ({ name, drift }) =>
          drift && (
            <article key={name} aria-label={name} className="grid gap-2 px-4 py-3 text-text-2 not-last:border-b">
              <header className="flex items-center gap-2">
                <span className="font-mono text-sm font-semibold text-text">{name}</span>
                <DriftChip drift={drift} />
                <OwnToolLink name={name} kind="mcp" className="link ml-auto text-sm">
                  Open in Review studio
                </OwnToolLink>
              </header>
              <DriftChanges drift={drift} />
            </article>
          ),
      )}
    </Card>
  );
}
