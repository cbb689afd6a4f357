import type { Path } from '@bridle/flow';
import { Braces } from 'lucide-react';
import { type DragEvent, type ReactNode, useImperativeHandle, useRef, useState } from 'react';
import { Button } from '../../../../ui/button.tsx';
import { Popover } from '../../../../ui/popover.tsx';
import { Textarea } from '../../../../ui/textarea.tsx';
import { completionsAt, type Insertion, insertReference, type Syntax } from '../data/completion.ts';
import { REFERENCE_TYPE, useNodeData, useReadable } from '../data/data-context.tsx';
import { PreviewLine } from '../data/preview-line.tsx';
import { ReferenceList } from '../data/reference-list.tsx';
import { useCompletionMenu } from '../data/use-completion.tsx';
import { type Notation, useSettingText } from '../use-setting.ts';

interface TemplateEditorProps {
  path: Path;
  notation: Notation;
  syntax?: Syntax;
  rows?: number;
  placeholder?: string;
  'aria-label'?: string;
}

const carriesReference = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes(REFERENCE_TYPE);

/** Text with templates in it. It completes what is typed, takes a picked or dropped field, and shows its value. */
export function TemplateEditor({
  path,
  notation,
  syntax = 'text',
  rows = 1,
  ...props
}: TemplateEditorProps): ReactNode {
  const { text, setText } = useSettingText(path, notation);
  const roots = useReadable(path);
  const { target } = useNodeData();
  const area = useRef<HTMLTextAreaElement>(null);
  const wasFocused = useRef(false);
  const [isPicking, setPicking] = useState(false);
  const menu = useCompletionMenu(write);
  const inserter = useRef<(reference: string) => void>(null);
  useImperativeHandle(inserter, () => insert);

  function write({ text: written, start, end, caret }: Insertion): void {
    const element = area.current;
    if (!element) return;
    element.setRangeText(written, start, end);
    element.setSelectionRange(caret, caret);
    setText(element.value);
    element.focus();
  }

  function insert(reference: string, at?: number): void {
    const selection = wasFocused.current ? area.current : null;
    const [start, end] = [selection?.selectionStart, selection?.selectionEnd].map((edge) => at ?? edge ?? text.length);
    write(insertReference(text, start ?? 0, end ?? 0, reference, syntax));
    setPicking(false);
  }

  function drop(event: DragEvent): void {
    if (!carriesReference(event)) return;
    event.preventDefault();
    const place = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    insert(event.dataTransfer.getData(REFERENCE_TYPE), place?.offsetNode === area.current ? place.offset : undefined);
  }

  return (
    <div className="min-w-0 flex-1">
      <div className="relative">
        <Textarea
          {...props}
          {...menu.props}
          ref={area}
          mono
          rows={rows}
          className="resize-none pr-7"
          value={text}
          onFocus={() => {
            wasFocused.current = true;
            target.current = inserter;
          }}
          onChange={({ target: { value, selectionStart } }) => {
            setText(value);
            menu.offer(completionsAt(value, selectionStart, syntax, roots));
          }}
          onDragOver={(event) => carriesReference(event) && event.preventDefault()}
          onDrop={drop}
        />
        <Popover
          open={isPicking}
          onOpenChange={setPicking}
          align="end"
          className="w-88"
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
          <ReferenceList roots={roots} onPick={insert} />
        </Popover>
        {menu.list}
      </div>
      <PreviewLine path={path} isCondition={syntax === 'condition'} />
    </div>
  );
}
