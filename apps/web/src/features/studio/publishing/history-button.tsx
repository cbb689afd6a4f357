import type { StoredToolVersion } from '@bridle/api';
import { asPublished, describeChanges } from '@bridle/flow';
import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDayAndTime, plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Tabs } from '../../../ui/tabs.tsx';
import { useApi } from '../../../use-api.ts';
import { useTool } from '../../tools/use-tools.ts';
import { useToolDraft } from '../draft/studio-context.ts';

const tabs = { revisions: 'Revisions', versions: 'Versions' };

function Entry({ title, by, at, changes }: { title: string; by?: string; at?: string; changes: string[] }): ReactNode {
  return (
    <article aria-label={title} className="px-4 py-2.5 text-sm not-last:border-b">
      <header className="flex gap-2 text-text-3">
        <h3 className="font-semibold text-text">{title}</h3>
        <span className="flex-1">{by}</span>
        {at && <time dateTime={at}>{formatDayAndTime(at)}</time>}
      </header>
      <ul className="mt-1 grid gap-0.5 text-text-2 wrap-anywhere">
        {changes.map((change, index) => (
          <li key={index}>{change}</li>
        ))}
      </ul>
    </article>
  );
}

function Revisions(): ReactNode {
  const { name, revision } = useToolDraft();
  const query = useApi('GET /api/tools/:name/revisions', { name }, { asOf: [revision], gcTime: 0 });
  return (
    <QueryBoundary query={query}>
      {({ items }) => items.map((item) => <Entry key={item.revision} title={`Revision ${item.revision}`} {...item} />)}
    </QueryBoundary>
  );
}

function changesSince(before: StoredToolVersion | undefined, after: StoredToolVersion['definition']): string[] {
  return before ? describeChanges(before.definition, after, true) : ['The first version'];
}

function Versions(): ReactNode {
  const draft = useToolDraft();
  return (
    <QueryBoundary query={useTool(draft.name)}>
      {({ versions }) => (
        <>
          {draft.changed && <Entry title="Not published yet" changes={changesSince(versions[0], asPublished(draft))} />}
          {versions.map(({ version, by, createdAt, definition }, index) => (
            <Entry
              key={version}
              title={`Version ${version}`}
              by={by}
              at={createdAt}
              changes={changesSince(versions[index + 1], definition)}
            />
          ))}
        </>
      )}
    </QueryBoundary>
  );
}

/** Who changed what and when: in the draft, and from each version to the next. */
export function HistoryButton(): ReactNode {
  const { revision } = useToolDraft();
  const [isOpen, setOpen] = useState(false);
  const [tab, setTab] = useState('revisions');
  return (
    <>
      <Button variant="ghost" icon={History} onClick={() => setOpen(true)}>
        <span className="max-sm:sr-only">{plural(revision, 'revision')}</span>
      </Button>
      <Dialog size="lg" open={isOpen} onOpenChange={setOpen} title="History">
        <Tabs aria-label="History" className="-mx-4 -mb-4" value={tab} options={tabs} onChange={setTab}>
          {tab === 'revisions' ? <Revisions /> : <Versions />}
        </Tabs>
      </Dialog>
    </>
  );
}
