import type { SampleField, Shape } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Switch } from '../../../ui/switch.tsx';
import { Cell } from '../../../ui/table.tsx';
import { CapInput } from './field-rows.tsx';
import { beyondSample, showsEverything, withEverything, withoutEntry } from './shape-edits.ts';
import { useReshape } from './use-reshape.ts';

function OtherRow({ path, toggle, children }: { path: string; toggle?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <tr className="hover:bg-surface-sunken">
      <Cell>{toggle}</Cell>
      <Cell mono colSpan={2} title={path} className="truncate pl-7 font-semibold text-text">
        {path}
      </Cell>
      <Cell colSpan={2} className="text-text-3">
        {children}
      </Cell>
    </tr>
  );
}

/** The switch for the whole reply. Turning it off is the short way to a few chosen fields. */
export function EverythingRow({ shape }: { shape: Shape }): ReactNode {
  const reshape = useReshape();
  const isOn = showsEverything(shape);
  return (
    <tr className="border-b hover:bg-surface-sunken">
      <Cell>
        <Switch
          needs="edit"
          aria-label="Show every field"
          checked={isOn}
          onChange={(next) => reshape((last) => withEverything(last, next))}
        />
      </Cell>
      <Cell colSpan={2} className="pl-7 font-semibold text-text">
        Every field
      </Cell>
      <Cell colSpan={2} className="text-text-3">
        {isOn ? 'New fields too. Switch it off to choose a few' : 'Only what is switched on below is shown'}
      </Cell>
    </tr>
  );
}

/** What the shape shows or caps besides the sample's fields. It applies all the same, so it stays in view. */
export function OtherRows({ shape, fields }: { shape: Shape; fields: SampleField[] }): ReactNode {
  const reshape = useReshape();
  const { shown, capped } = beyondSample(shape, fields);
  const hide = (path: string): void => reshape((last) => withoutEntry(last, path));
  return (
    <>
      {shown.map((path) => (
        <OtherRow
          key={path}
          path={path}
          toggle={<Switch needs="edit" checked aria-label={`Show ${path}`} onChange={() => hide(path)} />}
        >
          {path.endsWith('*') ? 'Everything below, new fields too' : 'Not in the sample. Shown when a reply has it'}
        </OtherRow>
      ))}
      {capped.map((path) => (
        <OtherRow key={path} path={path}>
          Not in the sample. Keep the first
          <CapInput path={path} cap={shape.limit[path]} />
        </OtherRow>
      ))}
    </>
  );
}
