import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Chip } from './chip.tsx';
import { useFieldControl } from './field.tsx';

interface TagInputProps {
  value: readonly string[];
  onChange: (value: string[]) => void;
  placeholder?: string;

  /** Lets a tag hold spaces. */
  phrases?: boolean;
  'aria-label'?: string;
}

/** A list of distinct words, such as hosts. Enter, a comma or leaving the box adds what was typed. */
export function TagInput({ value, onChange, placeholder, phrases, 'aria-label': label }: TagInputProps): ReactNode {
  const field = useFieldControl(label);
  const [draft, setDraft] = useState('');

  function addDraft(): void {
    const tags = draft
      .split(phrases ? ',' : /[\s,]+/)
      .map((tag) => tag.trim())
      .filter(Boolean);
    if (tags.length > 0) onChange([...new Set([...value, ...tags])]);
    setDraft('');
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === ',' || (event.key === 'Enter' && draft)) {
      event.preventDefault();
      addDraft();
    } else if (event.key === 'Backspace' && !draft && !event.repeat && value.length > 0) {
      onChange(value.slice(0, -1));
    }
  }

  return (
    <div className="control flex flex-wrap items-center gap-1 p-[3px]" aria-invalid={field['aria-invalid']}>
      {value.map((tag) => (
        <Chip key={tag} mono className="*:flex *:items-center">
          <span className="truncate" title={tag}>
            {tag}
          </span>
          <button
            type="button"
            aria-label={`Remove ${tag}`}
            className="ml-1 shrink-0 hover:text-text"
            onClick={() => onChange(value.filter((other) => other !== tag))}
          >
            <X className="size-3" />
          </button>
        </Chip>
      ))}
      <input
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={handleKey}
        onBlur={addDraft}
        placeholder={placeholder}
        spellCheck={false}
        className="h-chip w-16 flex-auto px-1 text-sm outline-none"
        {...field}
      />
    </div>
  );
}
