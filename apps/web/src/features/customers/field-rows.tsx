import { Trash2, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ClassChip } from '../../ui/class-chip.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Input } from '../../ui/input.tsx';
import type { FieldEntry } from './field-changes.ts';

const rowClasses = 'grid grid-cols-[150px_minmax(0,1fr)_28px] items-center gap-x-2 gap-y-1';

interface ListedFieldProps extends FieldEntry {
  isStored: boolean;
  /** The tools that read it. */
  tools: string[] | undefined;
  onChange: (value: string | null) => void;
}

/** A field that the customer has, or that a tool needs. */
export function ListedField({ name, value, isStored, tools, onChange }: ListedFieldProps): ReactNode {
  const isRemoved = value === null;
  const isLacking = isRemoved || (!isStored && !value.trim());
  const placeholder = isStored ? 'Stored. Type to replace it' : 'Not set';
  return (
    <div className={rowClasses}>
      <div className={isRemoved ? 'opacity-50' : undefined}>
        <ClassChip mono kind="customer" title={name}>
          {name}
        </ClassChip>
      </div>
      <Input
        mono
        aria-label={`Value of ${name}`}
        disabled={isRemoved}
        placeholder={isRemoved ? 'Removed when you save' : placeholder}
        value={value ?? ''}
        onText={onChange}
      />
      {isStored && (
        <IconButton
          icon={isRemoved ? Undo2 : Trash2}
          label={`${isRemoved ? 'Keep' : 'Remove'} ${name}`}
          onClick={() => onChange(isRemoved ? '' : null)}
        />
      )}
      {tools && (
        <p className={`col-start-2 text-xs wrap-anywhere ${isLacking ? 'text-waiting' : 'text-text-3'}`}>
          {isLacking ? 'Needed' : 'Read'} by {tools.join(', ')}
        </p>
      )}
    </div>
  );
}

interface AddedFieldProps {
  entry: FieldEntry;
  number: number;
  onChange: (entry: FieldEntry) => void;
  onRemove: () => void;
}

/** A field whose name is typed too. */
export function AddedField({ entry, number, onChange, onRemove }: AddedFieldProps): ReactNode {
  return (
    <div className={rowClasses}>
      <Input
        mono
        autoFocus
        aria-label={`Name of new field ${number}`}
        placeholder="name"
        value={entry.name}
        onText={(text) => onChange({ ...entry, name: text })}
      />
      <Input
        mono
        aria-label={`Value of new field ${number}`}
        placeholder="value"
        value={entry.value ?? ''}
        onText={(text) => onChange({ ...entry, value: text })}
      />
      <IconButton icon={X} label={`Remove new field ${number}`} onClick={onRemove} />
    </div>
  );
}
