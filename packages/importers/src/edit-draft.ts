import type { DraftEdit, ParameterEdit } from '@bridle/api';
import {
  type ApiParameter,
  type ApiTool,
  asText,
  BridleError,
  fileFault,
  fillRequest,
  type ImportedTool,
  importedText,
  takesFiles,
  withoutSpelling,
} from '@bridle/flow';
import { pathKeys } from '@bridle/flow/credentials';
import { checkSchema } from '@bridle/flow/schema';
import { guessCustomer } from './anatomy/customer-fields.ts';
import { CHOSEN } from './anatomy/exposed-customers.ts';
import { editRequest } from './request-edits/edit-request.ts';

export function invalid(id: string, detail: string): never {
  throw new BridleError('invalid_request', `The parameter "${id}": ${detail}`);
}

/** `secrets` collects the values that must go to the vault. */
function editParameter(
  parameter: ApiParameter,
  { value, name: _, ...edit }: ParameterEdit,
  secrets: Record<string, string>,
): ApiParameter {
  const edited: ApiParameter = { ...parameter, ...edit };
  const fault = edit.schema && checkSchema(edit.schema);
  if (fault) invalid(edit.id, fault);
  if (edit.class) Object.assign(edited, { unsure: false }, edit.class !== parameter.class && { reason: CHOSEN });
  if (edited.class === 'customer')
    edited.field ??= guessCustomer(pathKeys(edited.name), undefined)?.field ?? edited.argument;
  else edited.field = undefined;

  // A tool holds no file, and the text that stood here before is none.
  if (takesFiles(edited.schema)) {
    if (edit.example !== undefined) invalid(edit.id, 'A file has no example. Give one to the test call.');
    Object.assign(edited, { example: undefined, placeholder: undefined });
  }

  if (edited.class === 'secret') {
    const given = value ?? (edit.secret === undefined ? asText(edited.example) : '');
    if (given) secrets[edited.id] = given;
    edited.example = undefined;
    if (given || edited.secret) edited.placeholder = undefined;
    return edited;
  }
  if (value !== undefined) invalid(edit.id, 'Only a secret takes a value. For any other, send its example.');
  // The vault gives nothing back, so what stops being a secret must be typed again.
  edited.secret = undefined;
  if (edited.example !== undefined) edited.placeholder = undefined;
  else if (parameter.class === 'secret') edited.placeholder ??= `<${edited.argument}>`;
  return edited;
}

export type Edit = Omit<DraftEdit, 'revision'>;

/** A draft with a reviewer's changes, and the values that these move to the vault, by parameter id. */
export type Edited<Tool> = Pick<ImportedTool<Tool>, 'tool' | 'secrets'>;

/** `respelled` are those whose examples have changed or gone. */
export function editParameters(
  parameters: readonly ApiParameter[],
  edits: readonly ParameterEdit[],
): { parameters: ApiParameter[]; secrets: Record<string, string>; respelled: Set<string> } {
  const byId = new Map(parameters.map((parameter) => [parameter.id, parameter]));
  const secrets: Record<string, string> = Object.create(null);
  const respelled = new Set<string>();
  for (const edit of edits) {
    const parameter = byId.get(edit.id) ?? invalid(edit.id, 'The draft has none with this id.');
    const edited = editParameter(parameter, edit, secrets);
    if (JSON.stringify(edited.example) !== JSON.stringify(parameter.example) || edited.class === 'secret')
      respelled.add(edit.id);
    byId.set(edit.id, edited);
  }
  return { parameters: [...byId.values()], secrets, respelled };
}

export function editDraft(
  tool: ApiTool,
  { parameters: edits, add = [], remove = [], ...settings }: Edit,
): Edited<ApiTool> {
  const { parameters, secrets, respelled } = editParameters(tool.parameters, edits);
  const { tool: edited, secrets: added } = editRequest(
    { ...tool, ...settings, parameters, request: withoutSpelling(tool.request, respelled) },
    { parameters: edits, add, remove },
  );
  for (const parameter of edited.parameters) {
    const fault = fileFault(edited, parameter);
    if (fault) invalid(parameter.name, fault);
  }
  // Refuses an example that does not fit its slot.
  fillRequest(edited, { slot: importedText, base64: String });
  return { tool: edited, secrets: Object.assign(secrets, added) };
}
