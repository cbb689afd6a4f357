import type { SampleField, Shape } from '@bridle/flow';
import { clsx } from 'clsx';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount, plural } from '../../../format.ts';
import { Restricted } from '../../../ui/needs.tsx';
import { Switch } from '../../../ui/switch.tsx';
import { Cell } from '../../../ui/table.tsx';
import { CommitInput } from '../../flow/commit-input.tsx';
import { MarkedText } from '../../runs/marked-text.tsx';
import { isSwitchedOn, showsEverything, withCap, withField } from './shape-edits.ts';
import { useReshape } from './use-reshape.ts';

interface View {
  shape: Shape;
  roots: SampleField[];
  isExcerpt: boolean;
  /** The tokens of each path that passes, with the caps and without. */
  passing: Map<string, number>;
  uncapped: Map<string, number>;
}

/** How many items of a list are kept. */
export function CapInput({ path, cap }: { path: string; cap: number | undefined }): ReactNode {
  const reshape = useReshape();
  return (
    <Restricted needs="edit">
      <CommitInput
        aria-label={`Cap of ${path}`}
        inputMode="numeric"
        placeholder="all"
        className="mx-1.5 my-0.5 min-h-5.5 w-12"
        value={String(cap ?? '')}
        faultOf={(text) =>
          /^\d{0,9}$/.test(text) ? undefined : 'A cap is a whole number. Leave it empty to keep all.'
        }
        onCommit={(text) => reshape((shape) => withCap(shape, path, text ? Number(text) : undefined))}
      />
    </Restricted>
  );
}

function SampleText({ field, view: { shape, isExcerpt } }: { field: SampleField; view: View }): ReactNode {
  const { limitPath, itemCount = 0, type, children, example } = field;
  if (limitPath !== undefined) {
    const cap = Object.hasOwn(shape.limit, limitPath) ? shape.limit[limitPath] : undefined;
    return (
      <>
        {cap === undefined ? 'Keep' : 'Keep the first'}
        <CapInput path={limitPath} cap={cap} />
        of {isExcerpt && 'at least '}
        {plural(itemCount, 'item')}
      </>
    );
  }
  if (type === 'object')
    return children.length > 0 ? plural(children.length, 'field') : 'Empty. Shows all that it may hold';
  return (
    <span className="font-mono">
      <MarkedText text={JSON.stringify(example ?? null).slice(0, 200)} />
    </span>
  );
}

function tokensText({ path, tokens, limitPath }: SampleField, { passing, uncapped }: View): string {
  const cost = passing.get(path);
  if (cost === undefined) return `${formatCount(tokens)} saved`;
  const byCap = limitPath === undefined ? 0 : (uncapped.get(path) ?? cost) - cost;
  return byCap > 0 ? `${formatCount(byCap)} saved by the cap` : formatCount(cost);
}

function FieldRow({ field, depth, view }: { field: SampleField; depth: number; view: View }): ReactNode {
  const reshape = useReshape();
  const { path, key, type, children } = field;
  const isOn = isSwitchedOn(view.shape, field);
  const isChosen = isOn && !showsEverything(view.shape);
  const [isOpen, setOpen] = useState(isChosen || (depth === 0 && (type === 'array' || view.roots.length === 1)));
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const passes = view.passing.has(path);

  function handleSwitch(next: boolean): void {
    setOpen(isOpen || next);
    reshape((shape) => withField(shape, view.roots, field, next));
  }

  return (
    <>
      <tr className="hover:bg-surface-sunken">
        <Cell>
          <Switch needs="edit" aria-label={`Show ${path}`} checked={isOn} onChange={handleSwitch} />
        </Cell>
        <Cell mono>
          <div className="flex h-full items-center">
            {Array.from({ length: depth }, (_, level) => (
              <span key={level} className="ml-[7px] h-6.5 w-2.5 shrink-0 border-l border-border-strong" />
            ))}
            <span className="flex w-5 shrink-0">
              {children.length > 0 && (
                <button
                  type="button"
                  aria-label={`Fields of ${path}`}
                  aria-expanded={isOpen}
                  onClick={() => setOpen(!isOpen)}
                >
                  <Chevron />
                </button>
              )}
            </span>
            <span title={path} className={clsx('truncate', passes ? 'font-semibold text-text' : 'text-text-3')}>
              {type === 'array' && key !== '[]' ? `${key}[]` : key}
            </span>
          </div>
        </Cell>
        <Cell>{type}</Cell>
        <Cell className="truncate">
          <SampleText field={field} view={view} />
        </Cell>
        <Cell numeric className={clsx('whitespace-nowrap', !passes && 'text-text-3')}>
          {tokensText(field, view)}
        </Cell>
      </tr>
      {isOpen && <FieldRows fields={children} depth={depth + 1} view={view} />}
    </>
  );
}

/** A row for each field, and for the fields of those that are unfolded. */
export function FieldRows({ fields, ...rest }: { fields: SampleField[]; depth: number; view: View }): ReactNode {
  return fields.map((field) => <FieldRow key={field.path} field={field} {...rest} />);
}
