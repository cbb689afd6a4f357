import type { Path } from '@bridle/flow';
import { Command } from 'cmdk';
import { Braces } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '../../../../ui/button.tsx';
import { Popover } from '../../../../ui/popover.tsx';
import { Textarea } from '../../../../ui/textarea.tsx';
import { useCustomerFields } from '../../../customers/use-customers.ts';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { useSecrets } from '../../../settings/use-secrets.ts';
import { readableBy } from '../readable.ts';
import { type Notation, useNode, useSettingText } from '../use-setting.ts';

interface TemplateEditorProps {
  path: Path;
  notation: Notation;
  /** What the text is, which decides how a picked value is written into it. */
  syntax?: 'text' | 'json' | 'condition';
  rows?: number;
  placeholder?: string;
  'aria-label'?: string;
}

/** A reference as it must be written after `before`. */
function spell(reference: string, before: string, syntax: TemplateEditorProps['syntax']): string {
  const written =
    syntax === 'condition' || before.lastIndexOf('{{') > before.lastIndexOf('}}') ? reference : `{{ ${reference} }}`;
  if (syntax !== 'json') return written;
  const isInString = before.replace(/\\./g, '').split('"').length % 2 === 0;
  return isInString ? JSON.stringify(written).slice(1, -1) : JSON.stringify(written);
}

function ReferenceList({ onPick }: { onPick: (reference: string) => void }): ReactNode {
  const secrets = useSecrets().data?.map(({ name }) => name) ?? [];
  const groups = readableBy(useNode(), useChecked(), secrets, useCustomerFields());
  return (
    <Command label="Search values" loop>
      <Command.Input placeholder="Search what this node can read" className="h-9 w-full border-b px-3 outline-none" />
      <Command.List className="max-h-72 overflow-auto p-1">
        <Command.Empty className="p-2 text-sm text-text-3">
          Nothing matches. A node can read only those wired before it.
        </Command.Empty>
        {groups.map(([heading, references]) => (
          <Command.Group
            key={references[0]}
            value={references[0]}
            heading={<span className="block px-2 py-1 text-xs font-medium text-text-3">{heading}</span>}
          >
            {references.map((reference) => (
              <Command.Item key={reference} onSelect={() => onPick(reference)} className="menu-item font-mono text-sm">
                {reference}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}

/** Text with templates in it, and a picker that inserts what the node can read at the caret. */
export function TemplateEditor({ path, notation, syntax, rows = 1, ...props }: TemplateEditorProps): ReactNode {
  const { text, setText } = useSettingText(path, notation);
  const area = useRef<HTMLTextAreaElement>(null);
  const wasFocused = useRef(false);
  const [isPicking, setPicking] = useState(false);

  function insert(reference: string): void {
    const element = area.current;
    if (!element) return;
    const [start, end] = wasFocused.current
      ? [element.selectionStart, element.selectionEnd]
      : [text.length, text.length];
    element.setRangeText(spell(reference, text.slice(0, start), syntax), start, end, 'end');
    setText(element.value);
    setPicking(false);
  }

  return (
    <div className="relative min-w-0 flex-1">
      <Textarea
        {...props}
        ref={area}
        mono
        rows={rows}
        className="resize-none pr-7"
        value={text}
        onFocus={() => {
          wasFocused.current = true;
        }}
        onChange={(event) => setText(event.target.value)}
      />
      <Popover
        open={isPicking}
        onOpenChange={setPicking}
        align="end"
        className="w-72"
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          area.current?.focus();
        }}
        trigger={
          <Button
            variant="ghost"
            size="sm"
            icon={Braces}
            title="Insert a value"
            aria-label="Insert a value"
            className="absolute top-0.5 right-0.5"
          />
        }
      >
        <ReferenceList onPick={insert} />
      </Popover>
    </div>
  );
}
