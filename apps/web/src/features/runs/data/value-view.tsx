import type { Json } from '@bridle/flow';
import { type ReactNode, Suspense, useMemo, useState } from 'react';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { ValueFiles } from '../../../ui/value-files.tsx';
import { JsonText } from '../json-text.tsx';
import { JsonView } from '../json-view.tsx';
import { ValueBox } from '../text-view.tsx';
import { splitLists } from './lists-in.ts';

const DataTable = lazyPart(() => import('../../../ui/data-table.tsx'), 'DataTable');

/** A value with its lists as tables and the rest as JSON, or all as JSON at a click. `height` is a table's greatest. */
export function ValueView({ label, value, height }: { label: string; value: Json; height?: string }): ReactNode {
  const { tables, rest } = useMemo(() => splitLists(value), [value]);
  const [isJson, setJson] = useState(false);
  if (tables.length === 0) return <JsonView value={value} />;
  return (
    <div className="grid min-w-0 grid-cols-1 gap-1.5">
      {isJson ? (
        <JsonView value={value} />
      ) : (
        <Suspense>
          <ValueFiles value={value} />
          {tables.map(({ path, items }) => (
            <DataTable key={path} label={path || label} caption={path} items={items} height={height} />
          ))}
          {rest !== undefined && (
            <ValueBox>
              <JsonText value={rest} />
            </ValueBox>
          )}
        </Suspense>
      )}
      <button type="button" className="link justify-self-start text-xs" onClick={() => setJson(!isJson)}>
        {isJson ? 'Show as a table' : 'Show as JSON'}
      </button>
    </div>
  );
}
