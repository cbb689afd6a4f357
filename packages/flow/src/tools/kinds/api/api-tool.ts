import { z } from 'zod';
import { apiParameter } from '../../reviewed/api-parameter.ts';
import { apiToolSettings } from '../../reviewed/settings.ts';
import { requestPattern } from './request-pattern.ts';

/** One request to an API, with a class for each of its parts. */
export const apiTool = apiToolSettings.extend({
  kind: z.literal('api'),
  request: requestPattern,
  parameters: z.array(apiParameter),
});
export type ApiTool = z.output<typeof apiTool>;

/** What an importer makes. No secret's value is anywhere in `tool`. */
export interface ImportedTool<Tool = ApiTool> {
  tool: Tool;
  /** The values to move to the vault, by parameter id. Those parameters have no `secret` yet. */
  secrets: Record<string, string>;
  /** What the person should know, such as that a pipe after the command was left out. */
  notes: string[];
}
