import {
  type ApiParameter,
  type ApiTool,
  asText,
  type FilledRequest,
  fillRequest,
  type Slot,
  takesFiles,
} from '@bridle/flow';
import { memo, type ReactNode } from 'react';
import { ClassChip, classLooks } from '../../../../ui/class-chip.tsx';
import { useStudio } from '../../../studio/draft/studio-context.ts';

/** Stands on both sides of a slot's number. No request holds it by chance. */
const fence = `\0${Math.random()}\0`;

interface Filling {
  parameter: ApiParameter;
  text: string;
}

function asCommand({ method, url, headers, body, multipart = [] }: FilledRequest, isUpload: boolean): string {
  return [
    `curl ${method === 'GET' ? '' : `-X ${method} `}'${url}'`,
    ...headers.map(({ name, value }) => `-H '${name}: ${value}'`),
    ...multipart.map(({ name, value }) => `-F '${name}=${value}'`),
    ...(body === undefined ? [] : [`${isUpload ? '--data-binary' : '-d'} '${body}'`]),
  ].join('\u00a0\\\n  ');
}

function shownText({ as }: Slot, parameter: ApiParameter): string | undefined {
  const { class: kind, example, placeholder, argument, required } = parameter;
  if (takesFiles(parameter.schema)) return kind === 'ai' ? `@${argument}` : undefined;
  if (kind === 'secret' && parameter.secret) return '••••••••••••';
  if (example !== undefined && kind !== 'secret') return as[0] === 'json' ? JSON.stringify(example) : asText(example);
  return placeholder ?? (kind === 'fixed' && !required ? undefined : `{${argument}}`);
}

function SlotButton({ parameter, text }: Filling): ReactNode {
  const { find } = useStudio();
  const { id, name, class: kind, in: place, unsure, example } = parameter;
  const isPlain = kind === 'fixed' && !unsure && example !== undefined && ['host', 'path', 'header'].includes(place);
  return (
    <button
      type="button"
      aria-label={`Find ${name} (${classLooks[kind].label}): ${text}`}
      className="max-w-[min(36rem,100%)] rounded-chip text-left align-top hover:underline"
      onClick={() => find([id])}
    >
      {isPlain ? (
        <span className="block truncate">{text}</span>
      ) : (
        <ClassChip mono kind={kind} className="mx-0.5 -mt-px">
          {text}
        </ClassChip>
      )}
    </button>
  );
}

/** A request's pattern as a cURL command, with a chip in each slot that leads to its row. */
export const RequestText = memo(function RequestText(tool: Pick<ApiTool, 'request' | 'parameters'>): ReactNode {
  const fillings: Filling[] = [];
  const filled = fillRequest(tool, {
    slot(slot, parameter) {
      const text = shownText(slot, parameter);
      if (text === undefined) return undefined;
      return `${slot.pairs === undefined ? '' : `${slot.pairs}=`}${fence}${fillings.push({ parameter, text }) - 1}${fence}`;
    },
    base64: (text) => `base64(${text})`,
  });
  const isUpload = tool.parameters.some((each) => each.in === 'body' && takesFiles(each.schema));
  return (
    <figure
      aria-label="Request"
      className="max-h-56 flex-1 overflow-auto bg-surface-sunken px-4 py-2 font-mono text-sm/5.5 whitespace-pre-wrap wrap-anywhere"
    >
      {asCommand(filled, isUpload)
        .split(fence)
        .map((piece, index) =>
          index % 2 === 0 ? piece : <SlotButton key={index} {...(fillings[Number(piece)] as Filling)} />,
        )}
    </figure>
  );
});
