import { ChevronRight, GripVertical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../../format.ts';
import { toast } from '../../../../ui/toast.tsx';
import { REFERENCE_TYPE, useNodeData } from './data-context.tsx';
import { type DataField, fieldAt, glimpseOf, spellPath, stepsInside } from './fields.ts';

const ROWS_AT_A_TIME = 30;

function Chevron({ isOpen }: { isOpen: boolean }): ReactNode {
  return <ChevronRight className={`size-3 text-text-3 transition-transform ${isOpen ? 'rotate-90' : ''}`} />;
}

function Branch({ field, note, isWhole = true }: { field: DataField; note?: string; isWhole?: boolean }): ReactNode {
  const { target } = useNodeData();
  const [shown, setShown] = useState(0);
  const steps = stepsInside(field);
  const reference = spellPath(field.path);
  const name = field.path.at(-1);
  const toggle = (): void => setShown(shown > 0 ? 0 : ROWS_AT_A_TIME);

  function insert(): void {
    const write = target.current?.current;
    if (write) write(reference);
    else toast('Put the caret in a field first, or drag this into one.');
  }

  return (
    <li>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: its button does the same by keyboard */}
      <div
        draggable={isWhole}
        onDragStart={({ dataTransfer }) => dataTransfer.setData(REFERENCE_TYPE, reference)}
        className="group flex h-6 cursor-grab items-center rounded-chip hover:bg-surface-hover"
      >
        {steps.length > 0 ? (
          <button
            type="button"
            aria-label={`Fields of ${reference}`}
            aria-expanded={shown > 0}
            onClick={toggle}
            className="grid size-6 shrink-0 place-items-center"
          >
            <Chevron isOpen={shown > 0} />
          </button>
        ) : (
          <span className="w-6 shrink-0" />
        )}
        <button
          type="button"
          aria-label={isWhole ? `Insert ${reference}` : undefined}
          onClick={isWhole ? insert : toggle}
          className="h-6 max-w-[70%] min-w-6 shrink-0 cursor-grab truncate text-left font-mono text-xs font-medium"
        >
          {typeof name === 'number' ? `[${name}]` : name}
        </button>
        <span className="min-w-0 flex-1 truncate pl-2 text-xs text-text-3">{note ?? glimpseOf(field.value)}</span>
        {isWhole && <GripVertical className="size-3 text-text-3 opacity-0 group-hover:opacity-100" />}
      </div>
      {shown > 0 && (
        <ul className="ml-3 border-l">
          {steps.slice(0, shown).map((step) => (
            <Branch key={step} field={fieldAt(field, step)} />
          ))}
          {steps.length > shown && (
            <li>
              <button type="button" className="link ml-6 h-6 text-xs" onClick={() => setShown(shown * 3)}>
                {formatCount(steps.length - shown)} more
              </button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

/** What the node can read, as a tree whose fields are dragged into a template, or pressed to insert them. */
export function DataTree({ isOpen, onToggle }: { isOpen: boolean; onToggle: () => void }): ReactNode {
  const { roots } = useNodeData();
  const hasRun = roots.some(({ path, value }) => path[0] === 'run' && value !== undefined);
  return (
    <section aria-label="Data" className="flex max-h-[40%] shrink-0 flex-col border-t">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={onToggle}
        className="flex h-9 shrink-0 items-center gap-2 px-4 text-left"
      >
        <span className="font-semibold">Data</span>
        <span className="flex-1 truncate text-sm text-text-3">
          {hasRun ? 'from the last test run' : 'a test run fills in its values'}
        </span>
        <Chevron isOpen={isOpen} />
      </button>
      {isOpen && (
        <>
          <p className="px-4 pb-1 text-xs text-text-3">Drag a field into a template, or press it to insert it.</p>
          <ul className="overflow-auto px-2.5 pb-2">
            {roots.map((root) => (
              <Branch
                key={root.path[0]}
                field={root}
                isWhole={!root.isProtected}
                note={root.isInside ? 'after a pass' : root.isProtected ? root.heading : undefined}
              />
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
