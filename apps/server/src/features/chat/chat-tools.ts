import type { ChatTool, Surface } from '@bridle/api';
import { builtInCatalog, requiredParameters, specOfVersion, type ToolSpec } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { searchSettings } from '../../platform/settings/search-key.ts';
import { withDrift } from '../tools/kinds/registry.ts';
import { personalData } from './personal-data.ts';

/** The built-ins of each surface. Neither has mail, a shell, files or anything else of the server. */
const builtIns: Record<Surface, string[]> = {
  workspace: ['read_page', 'web_search', 'create_download', 'remember_memory'],
  terminal: ['web_fetch', 'api_call'],
};

function confirms({ alwaysAsks, approval = 'writes', effect, custom }: ToolSpec): boolean {
  if (custom?.drift?.loosened) return true;
  return alwaysAsks === true || approval === 'always' || (approval === 'writes' && effect?.({}) === 'write');
}

/** The tools that a conversation may enable, each with why it is not on offer now. */
export async function chatTools(scope: Scope, surface: Surface): Promise<ChatTool[]> {
  const { services, data } = scope;
  const { notes } = personalData(scope);
  const unavailable = new Map<string, string>();
  if (!(await searchSettings(services))) unavailable.set('web_search', 'An admin has not set a Brave Search key.');
  if (!(await notes.isMemoryOn())) unavailable.set('remember_memory', 'Memory is off.');
  const own = surface === 'workspace' ? (await withDrift(data, await data.tools.list())).map(specOfVersion) : [];
  return [...builtIns[surface].flatMap((name) => builtInCatalog(name) ?? []), ...own].map((spec) => ({
    name: spec.name,
    kind: spec.custom?.definition.kind ?? 'built-in',
    title: spec.title,
    description: spec.description,
    required: requiredParameters(spec, {}),
    confirms: confirms(spec),
    needsCustomer: spec.injected?.some(({ reference }) => reference[0] === 'customer') ?? false,
    credits: spec.credits,
    unavailable: unavailable.get(spec.name) ?? null,
  }));
}
