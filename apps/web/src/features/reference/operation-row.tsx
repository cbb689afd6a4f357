import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Chip } from '../../ui/chip.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { KEY_VARIABLE } from '../endpoint/snippets/call.ts';
import { quote } from '../endpoint/snippets/curl.ts';
import type { FieldRow, Operation } from './operations.ts';

const tones: Record<string, ComponentProps<typeof Chip>['tone']> = { GET: 'neutral', POST: 'accent', DELETE: 'failed' };

/** What has to be filled in is in capitals. */
function curlOf({ method, path, needsKey, body }: Operation, origin: string): string {
  const url = origin + path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase());
  return [
    `curl ${method === 'GET' ? '' : `-X ${method} `}${quote(url)}`,
    ...(needsKey ? [`-H "Authorization: Bearer $${KEY_VARIABLE}"`] : []),
    ...(body ? ['--json @body.json'] : []),
  ].join(' \\\n  ');
}

function Fields({
  title,
  rows,
  marksRequired,
}: {
  title: string;
  rows: FieldRow[];
  marksRequired?: boolean;
}): ReactNode {
  return (
    <div className="overflow-clip rounded-control border">
      <Table columns={[{ label: title, className: 'w-[30%]' }, { label: 'Type', className: 'w-[28%]' }, 'Notes']}>
        {rows.map(({ name, type, required, description }) => (
          <Row key={name}>
            <Cell mono className="wrap-anywhere">
              {name}
            </Cell>
            <Cell className="text-sm text-text-2">{type}</Cell>
            <Cell className="text-sm text-text-2">
              {marksRequired && required && <span className="font-medium text-text">Required. </span>}
              {description}
            </Cell>
          </Row>
        ))}
      </Table>
    </div>
  );
}

function Details({ operation, origin }: { operation: Operation; origin: string }): ReactNode {
  const { description, parameters, body, answer } = operation;
  const form = answer.mediaType === 'text/event-stream' ? 'server-sent events' : answer.mediaType ? 'JSON' : 'no body';
  return (
    <div className="grid grid-cols-1 gap-3 px-4 pt-1 pb-4">
      <p className="text-sm text-text-2">
        {description} {body?.fields.length === 0 && 'The body is JSON.'} Answers {answer.status} with {form}.
      </p>
      <CodeBlock code={curlOf(operation, origin)} copyLabel="Copy command" />
      {parameters.length > 0 && <Fields marksRequired title="Parameter" rows={parameters} />}
      {body && body.fields.length > 0 && <Fields marksRequired title="In the body" rows={body.fields} />}
      {answer.fields.length > 0 && <Fields title="In the answer" rows={answer.fields} />}
    </div>
  );
}

/** A route's line, which opens to its fields. The address names the last one opened, so that it can be passed on. */
export function OperationRow({ operation, origin }: { operation: Operation; origin: string }): ReactNode {
  const { id, method, path, summary } = operation;
  const [isOpen, setIsOpen] = useState(location.hash === `#${id}`);

  function toggle(): void {
    if (!isOpen) history.replaceState(history.state, '', `#${id}`);
    setIsOpen(!isOpen);
  }

  return (
    <li id={id}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={toggle}
        className="group flex w-full items-baseline gap-x-3 px-4 py-2 text-left -outline-offset-2 hover:bg-surface-hover max-lg:flex-wrap"
      >
        <span className="w-14 shrink-0">
          <Chip mono tone={tones[method] ?? 'waiting'}>
            {method}
          </Chip>
        </span>{' '}
        <code className="shrink-0 font-mono text-sm font-semibold wrap-anywhere max-lg:shrink lg:w-84">{path}</code>{' '}
        <span className="grow text-sm text-text-2">{summary}</span>
        <ChevronRight className="shrink-0 self-center text-text-3 group-aria-expanded:rotate-90 max-lg:hidden" />
      </button>
      {isOpen && <Details operation={operation} origin={origin} />}
    </li>
  );
}
