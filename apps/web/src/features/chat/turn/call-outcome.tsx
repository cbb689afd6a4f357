import { asText, isJsonObject, type JsonObject, type Step } from '@bridle/flow';
import { Download, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { ButtonAnchor } from '../../../ui/button-link.tsx';
import { IconTile } from '../../../ui/icon-tile.tsx';
import { ValueFiles } from '../../../ui/value-files.tsx';
import { MarkedText } from '../../runs/marked-text.tsx';
import { refusalLabel } from '../../runs/steps.ts';
import { OutsideLink } from '../markdown/outside-link.tsx';

function SearchResults({ value: { results } }: { value: JsonObject }): ReactNode {
  const found = Array.isArray(results) ? results.filter(isJsonObject) : [];
  if (found.length === 0) return <p className="text-sm text-text-3">Nothing was found.</p>;
  return (
    <ul aria-label="Search results" className="grid grid-cols-1 gap-1.5">
      {found.map(({ title, url, snippet }, index) => (
        <li key={index} className="wrap-anywhere">
          <OutsideLink href={asText(url)}>{asText(title)}</OutsideLink>
          <p className="truncate text-sm text-text-3">{asText(snippet)}</p>
        </li>
      ))}
    </ul>
  );
}

function FileCard({ value: { id, name, bytes } }: { value: JsonObject }): ReactNode {
  return (
    <div className="flex items-center gap-3">
      <IconTile icon={FileText} size="lg" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-semibold">{asText(name)}</p>
        <p className="text-sm text-text-3">{plural(Number(bytes), 'byte')}</p>
      </div>
      <ButtonAnchor
        icon={Download}
        download
        href={`/api/downloads/${encodeURIComponent(asText(id))}`}
        aria-label={`Download ${asText(name)}`}
      >
        Download
      </ButtonAnchor>
    </div>
  );
}

const views = new Map([
  ['web_search', SearchResults],
  ['create_download', FileCard],
]);

/** What is worth seeing of a call without opening it: why it failed, the links that it found, or its files. */
export function CallOutcome({ step }: { step: Step }): ReactNode {
  const { error, value, sent } = step;
  if (step.status === 'unknown' && step.end !== undefined) {
    return (
      <p className="border-t px-3 py-2 text-sm text-waiting">
        This was sent, and the turn ended before a reply came. It may or may not have happened, so check before you ask
        for it again.
      </p>
    );
  }
  if (error && !refusalLabel(step)) {
    return (
      <p className="border-t px-3 py-2 text-sm text-failed wrap-anywhere">
        <MarkedText text={error.detail} />
      </p>
    );
  }
  const View = views.get(sent?.tool ?? '');
  if (!View || !isJsonObject(value)) {
    return (
      <div className="border-t p-2 empty:hidden">
        <ValueFiles value={value} />
      </div>
    );
  }
  return (
    <div className="border-t px-3 py-2.5">
      <View value={value} />
    </div>
  );
}
