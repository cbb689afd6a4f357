import type { ParameterClass } from '@bridle/flow';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../../ui/button.tsx';
import { classLooks, classOrder } from '../../../ui/class-chip.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';

/** Gives all the selected parameters one class. */
export function BulkActions(): ReactNode {
  const { selection, edit } = useStudio();
  const { selected } = useStore(selection);
  const chosen = useToolDraft().parameters.filter(({ id }) => selected.has(id));
  const clear = (): void => selection.setState({ selected: new Set() });

  function reclassify(kind: ParameterClass): void {
    edit({ parameters: chosen.map(({ id }) => ({ id, class: kind })) });
    clear();
  }

  return (
    <fieldset aria-label="Change to" className="flex flex-wrap items-center gap-1">
      <span className="mr-1 font-medium text-accent">{chosen.length} selected</span>
      <span className="mr-1 text-text-3">Change to</span>
      {classOrder.map((kind) => {
        const { icon: Icon, label } = classLooks[kind];
        return (
          <Button key={kind} size="sm" onClick={() => reclassify(kind)}>
            <span className="flex items-center gap-1.5">
              <Icon className="size-3" style={{ color: `var(--class-${kind})` }} />
              {label}
            </span>
          </Button>
        );
      })}
      <IconButton size="sm" icon={X} label="Clear the selection" onClick={clear} />
    </fieldset>
  );
}
