import { filters } from 'liquidjs';
import type { Json } from '../json/json.ts';
import type { TemplateContext } from './template-context.ts';

export type Filter = (this: { context: TemplateContext }, value: Json, ...rest: Json[]) => unknown;

/** Liquid's own filter of this name. */
export function standardFilter(name: string): Filter {
  return filters[name] as unknown as Filter;
}
