import type { Promotion } from '@bridle/api';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';
import { Notice } from '../../ui/notice.tsx';
import { VersionChanges } from '../tools/version-changes.tsx';
import { ChangeList } from '../versions/change-list.tsx';

const looks = {
  new: { tone: 'succeeded', children: 'New' },
  changed: { tone: 'waiting', children: 'Changed' },
  unchanged: { tone: 'neutral', children: 'Unchanged' },
} as const;

const MOST_NAMED = 20;
const inWords = (items: string[]): string => new Intl.ListFormat('en').format(items);

interface ItemProps {
  name: string;
  detail: string;
  outcome: keyof typeof looks;
  /** The difference. */
  children?: ReactNode;
}

function Item({ name, detail, outcome, children }: ItemProps): ReactNode {
  const row = 'flex items-center gap-2 px-3 py-2';
  const heading = (
    <>
      <ChevronRight className={children ? 'text-text-3 group-open:rotate-90' : 'invisible'} />
      <span className="min-w-0 flex-1 wrap-anywhere">
        <span className="font-mono font-semibold">{name}</span> <span className="text-sm text-text-3">{detail}</span>
      </span>
      <Chip {...looks[outcome]} />
    </>
  );
  return (
    <li aria-label={name}>
      {children ? (
        <details open className="group">
          <summary className={`${row} cursor-pointer`}>{heading}</summary>
          <div className="border-t *:last:border-b-0">{children}</div>
        </details>
      ) : (
        <div className={row}>{heading}</div>
      )}
    </li>
  );
}

/** Each flow and tool of a promotion with its difference, and what else comes of it. */
export function PromotedItems({ promotion }: { promotion: Promotion }): ReactNode {
  const { outcome, flows, tools, notes, to } = promotion;
  function reach(name: string, slugs: string[]): string[] {
    const named = slugs.slice(0, MOST_NAMED).map((slug) => `"${slug}"`);
    const all = slugs.length > named.length ? [...named, `${slugs.length - named.length} more`] : named;
    const subject = `the live ${slugs.length > 1 ? 'flows' : 'flow'} ${inWords(all)}`;
    return slugs.length > 0 ? [`The change to "${name}" also reaches ${subject} in ${to.name}, at once.`] : [];
  }
  const effects = [
    ...tools.flatMap(({ name, reaches }) => reach(name, reaches)),
    ...flows.flatMap(({ slug, reaches }) => reach(slug, reaches)),
    ...flows.flatMap(({ slug, opens, closes }) =>
      opens.length + closes.length > 0 ? `In ${to.name}, "${slug}" ${inWords([...opens, ...closes])}.` : [],
    ),
  ];
  return (
    <>
      {outcome === 'unchanged' && (
        <Notice tone="succeeded">There is nothing to promote: {to.name} has this already.</Notice>
      )}
      {effects.map((effect) => (
        <Notice key={effect} tone="waiting">
          {effect}
        </Notice>
      ))}
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <ul aria-label="Flows and tools" className="divide-y rounded-control border">
        {flows.map(({ slug, sourceVersion, outcome, changes }) => (
          <Item key={`flow ${slug}`} name={slug} detail={`Flow, v${sourceVersion}`} outcome={outcome}>
            {changes && <ChangeList changes={changes} />}
          </Item>
        ))}
        {tools.map(({ name, was, sourceVersion, outcome, before, after }) => (
          <Item
            key={`tool ${was} ${sourceVersion}`}
            name={was}
            detail={`Tool, v${sourceVersion}${name === was ? '' : `, there named ${name}`}`}
            outcome={outcome}
          >
            {before && after && (
              <div className="px-4 py-3">
                <VersionChanges before={before} after={after} />
              </div>
            )}
          </Item>
        ))}
      </ul>
    </>
  );
}
