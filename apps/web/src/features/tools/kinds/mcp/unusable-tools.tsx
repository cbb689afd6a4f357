import type { UnusableTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Card } from '../../../../ui/card.tsx';

/** What a server lists that is no valid tool, each with the reason. */
export function UnusableTools({ tools }: { tools: UnusableTool[] }): ReactNode {
  if (tools.length === 0) return null;
  return (
    <Card padded title="Tools that cannot be used" hint={tools.length}>
      <ul aria-label="Tools that cannot be used" className="grid gap-2 text-sm wrap-anywhere">
        {tools.map(({ name, reason }) => (
          <li key={name}>
            <div className="line-clamp-2 font-mono font-semibold">{name}</div>
            <div className="text-failed">{reason}</div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
