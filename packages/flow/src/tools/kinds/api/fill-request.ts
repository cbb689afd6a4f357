import { toBridleError } from '../../../error.ts';
import { type FileValue, shownFile } from '../../../files/file-value.ts';
import type { Json } from '../../../json/json.ts';
import { splitAddress } from '../../../variables/origins.ts';
import type { ApiParameter } from '../../reviewed/api-parameter.ts';
import type { ApiTool } from './api-tool.ts';
import { soleParameter } from './file-parameters.ts';
import type { Part, RequestPattern, Slot } from './request-pattern.ts';
import { writeValue } from './write-value.ts';

type Filled<Field> = Omit<Field, 'value'> & { value: string; file?: FileValue };

/** A request with every slot filled. Where a `file` is sent, the text only names it. */
export interface FilledRequest {
  method: string;
  url: string;
  headers: Filled<RequestPattern['headers'][number]>[];
  body: string | undefined;
  file?: FileValue;
  multipart: Filled<NonNullable<RequestPattern['multipart']>[number]>[] | undefined;
}

export interface Filler {
  /** The text for a slot, or undefined to leave out what holds it. */
  slot(slot: Slot, parameter: ApiParameter): string | undefined;
  base64(text: string): string;
  /** The files for a parameter that takes them, and undefined for any other. */
  files?(parameter: ApiParameter): FileValue[] | undefined;
}

/** A value in its slot. The refusal of one that cannot stay inside it names the parameter. */
export function valueText(slot: Slot, parameter: ApiParameter, value: Json | undefined): string | undefined {
  try {
    if (value === undefined) return undefined;
    // A path may hold these signs, and a token such as Telegram's is sent with them. In a model's value, `:cancel` could name a method.
    const isPathToken = parameter.class === 'secret' && slot.as.length === 1 && slot.as[0] === 'segment';
    return isPathToken && typeof value === 'string' && /^\w[\w.:@=+,-]*$/.test(value) ? value : writeValue(slot, value);
  } catch (thrown) {
    const error = toBridleError(thrown);
    throw error.with({}, `${parameter.class === 'ai' ? parameter.argument : parameter.name}: ${error.message}`);
  }
}

/** A parameter's example, or else its placeholder, spelled as it was imported. */
export function importedText(slot: Slot, parameter: ApiParameter): string | undefined {
  if (parameter.in === 'host' && splitAddress(parameter.example)?.rest === '') return parameter.example as string;
  return slot.spelled ?? valueText(slot, parameter, parameter.example) ?? parameter.placeholder;
}

/** Fills a tool's request. The same walk makes what is sent, and what is shown with markers in it. */
export function fillRequest(
  { request, parameters }: Pick<ApiTool, 'request' | 'parameters'>,
  filler: Filler,
): FilledRequest {
  const byId = new Map(parameters.map((parameter) => [parameter.id, parameter]));

  function write(part: Part): string | undefined {
    if (typeof part === 'string') return part;
    if ('parameter' in part) return filler.slot(part, byId.get(part.parameter) as ApiParameter);
    if ('base64' in part) {
      const text = item(part.base64);
      return text === undefined ? undefined : filler.base64(text);
    }
    const items = part.items.map(item).filter((text) => text !== undefined);
    return items.length > 0 ? `${part.before ?? ''}${items.join(part.join)}${part.after ?? ''}` : undefined;
  }
  function item(parts: Part[]): string | undefined {
    const texts = parts.map(write);
    return texts.includes(undefined) ? undefined : texts.join('');
  }
  const whole = (parts: Part[]): string => parts.map(write).join('');
  function filesOf(parts: Part[] | undefined): FileValue[] | undefined {
    const parameter = byId.get(soleParameter(parts) ?? '');
    return parameter && filler.files?.(parameter);
  }
  function body(parts: Part[] | undefined): Pick<FilledRequest, 'body' | 'file'> {
    const files = filesOf(parts);
    if (!files) return { body: parts && whole(parts) };
    return files[0] ? { body: shownFile(files[0]), file: files[0] } : { body: undefined };
  }
  const fields = <Field extends { value: Part[] }>(patterns: Field[]): Filled<Field>[] =>
    patterns.flatMap((field): Filled<Field>[] => {
      const files = filesOf(field.value);
      if (files) return files.map((file) => ({ ...field, value: shownFile(file), file }));
      const value = item(field.value);
      return value === undefined ? [] : [{ ...field, value }];
    });

  return {
    method: request.method,
    url: whole(request.url),
    headers: fields(request.headers),
    ...body(request.body),
    multipart: request.multipart && fields(request.multipart),
  };
}
