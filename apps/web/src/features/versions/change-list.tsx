import type { Change, FlowChanges } from '@bridle/flow';
import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';
import { Section } from '../../ui/section.tsx';
import { SettingChanges } from './setting-changes.tsx';

const looks = {
  added: { tone: 'succeeded', icon: Plus, children: 'Added' },
  removed: { tone: 'failed', icon: Minus, children: 'Removed' },
  changed: { tone: 'waiting', icon: Pencil, children: 'Changed' },
} as const satisfies Record<Change, object>;

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });

/** Spells out what differs. The node that is selected on the canvas is brought into view. */
export function ChangeList({
  changes,
  selected,
}: {
  changes: Omit<FlowChanges, 'merged'>;
  selected?: string;
}): ReactNode {
  const { settings, nodes, edges } = changes;
  if (settings.length + nodes.length + edges.length === 0) {
    return <p className="p-4 text-text-3">No node, setting or edge differs.</p>;
  }
  return (
    <>
      {settings.length > 0 && (
        <Section title="The flow">
          <SettingChanges settings={settings} />
        </Section>
      )}
      {nodes.map(({ node: { id }, change, settings }) => (
        <section
          key={id}
          ref={id === selected ? reveal : undefined}
          aria-label={id}
          aria-current={id === selected}
          className="grid grid-cols-1 gap-2 border-b px-4 py-3.5 aria-[current=true]:bg-accent-bg"
        >
          <header className="flex items-center justify-between gap-2">
            <h3 className="truncate font-mono font-semibold">{id}</h3>
            <Chip {...looks[change]} />
          </header>
          <SettingChanges settings={settings} />
        </section>
      ))}
      {edges.length > 0 && (
        <Section title="Edges">
          <ul aria-label="Edges" className="grid grid-cols-1 gap-1.5">
            {edges.map(({ edge: { from, port, to }, change }, index) => (
              <li key={index} className="flex items-center justify-between gap-2">
                <span className="font-mono text-sm wrap-anywhere">{`${from}${port ? ` (${port})` : ''} → ${to}`}</span>
                <Chip {...looks[change]} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
