import { filters } from 'liquidjs';
import type { Json } from '../json/json.ts';
import type { TemplateContext } from './template-context.ts';

/** An argument with a name, such as `places: 2`, comes as the pair of its name and its value. */
export type Filter = (this: { context: TemplateContext }, value: Json, ...rest: Json[]) => unknown;

/** Liquid's own filter of this name. */
export function standardFilter(name: string): Filter {
  return filters[name] as unknown as Filter;
}
