import { asText, type JsonSchema, type Path } from '@bridle/flow';
import type { ReactNode } from 'react';
import { type FaultPlaces, useFault } from '../use-setting.ts';

/** What is wrong at or inside a place, if anything is. */
export function FaultNote({ path, ...places }: FaultPlaces & { path: Path }): ReactNode {
  const fault = useFault(path, places);
  return (
    fault && (
      <p role="alert" className="text-sm text-failed wrap-anywhere">
        {fault}
      </p>
    )
  );
}

/** A bordered list whose rows are ruled off from each other. */
export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y rounded-card border empty:hidden">{children}</div>;
}

/** One named row of such a list. */
export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset aria-label={label} className="grid min-w-0 grid-cols-1 gap-1.5 px-2.5 py-2">
      {children}
    </fieldset>
  );
}

/** A list setting under its schema's title and description. */
export function ListSetting({ schema, children }: { schema: JsonSchema; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-1.5 text-sm">
      <h3 className="font-medium text-text-2">{asText(schema.title)}</h3>
      <p className="-mt-1 text-text-3">{asText(schema.description)}</p>
      {children}
    </div>
  );
}
