import type { Promotion } from '@bridle/api';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Chip } from '../../ui/chip.tsx';
import { workspacePath } from '../../workspace-address.ts';

const places: Partial<Record<Promotion['lacks'][number]['kind'], { label: string; path: string }>> = {
  secret: { label: 'Open secrets', path: '/settings/secrets' },
  origin: { label: 'Open secrets', path: '/settings/secrets' },
  connection: { label: 'Open connections', path: '/settings/connections' },
  variable: { label: 'Open variables', path: '/settings/variables' },
  table: { label: 'Open tables', path: '/tables' },
  package: { label: 'Open packages', path: '/settings/packages' },
  provider: { label: 'Open providers', path: '/settings/providers' },
  'customer-field': { label: 'Open customers', path: '/customers' },
};

interface TargetLacksProps {
  promotion: Promotion;
  isChecking: boolean;
  onCheck: () => void;
}

/** What the target does not have, each with a link to where it is supplied there. */
export function TargetLacks({ promotion: { lacks, to }, isChecking, onCheck }: TargetLacksProps): ReactNode {
  if (lacks.length === 0) return null;
  const title = `${to.name} lacks`;
  return (
    <section aria-label={title} className="rounded-control border text-sm">
      <header className="flex items-center justify-between gap-2 border-b py-1 pr-1 pl-3">
        <h3 className="font-medium wrap-anywhere">{title}</h3>
        <Button size="sm" variant="ghost" loading={isChecking} onClick={onCheck}>
          Check again
        </Button>
      </header>
      <ul className="divide-y">
        {lacks.map(({ kind, detail, blocks }) => {
          const place = places[kind];
          return (
            <li key={detail} className="flex flex-wrap items-center gap-2 px-3 py-2">
              <span className="min-w-0 grow basis-48 wrap-anywhere first-letter:uppercase">{detail}</span>
              {blocks && <Chip tone="failed">Needed first</Chip>}
              {place && (
                <a href={workspacePath(to.id) + place.path} target="_blank" rel="noreferrer" className="link">
                  {place.label}
                </a>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
