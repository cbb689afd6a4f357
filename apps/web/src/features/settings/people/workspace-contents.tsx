import { describeContents, type WorkspaceContents } from '@bridle/api';
import type { ReactNode } from 'react';

const NAMED_MEMBERS = 5;

/** What would go with a workspace. */
export function WorkspaceContentsList({ contents }: { contents: WorkspaceContents }): ReactNode {
  const { members, sharedProviders } = contents;
  const named = members.slice(0, NAMED_MEMBERS).map(({ email }) => email);
  const more = members.length > named.length ? ` and ${members.length - named.length} more` : '';
  const rows = [
    ['Holds', describeContents(contents)],
    ['Members', named.join(', ') + more],
    ['Shares', sharedProviders.length > 0 && `${sharedProviders.join(', ')}, with every workspace`],
  ].filter(([, text]) => text);
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1 text-sm">
      {rows.map(([term, text]) => (
        <div key={String(term)} className="contents">
          <dt className="text-text-3">{term}</dt>
          <dd className="text-text-2 wrap-anywhere">{text}</dd>
        </div>
      ))}
    </dl>
  );
}
