import { draftEdit } from '@bridle/api';
import { asText, flowFile } from '@bridle/flow';
import shopSupport from '../../../../../examples/shop-support.json' with { type: 'json' };
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { publishFlow } from '../flows/publish-flow.ts';
import { importers } from '../tools/importers.ts';
import { hasTool } from '../tools/own-tools.ts';
import { publishTool } from '../tools/publish-tool.ts';
import { ToolStudio } from '../tools/tool-studio.ts';
import { SHOP_ORIGIN } from './in-process.ts';
import { shopCustomers } from './shop.ts';
import { shopTools } from './shop-tools.ts';

const SLUG = 'shop-support';

/** Takes the path that a person would: paste, review, publish. What the workspace already has by these names is kept. */
export async function addExampleShop(scope: Scope): Promise<string> {
  const { data } = scope;
  const { anatomy, parseCurl } = await importers();
  for (const [name, { curl, review }] of Object.entries(shopTools(SHOP_ORIGIN))) {
    if (await hasTool(data, name)) continue;
    const studio = new ToolStudio(scope, name);
    const draft = await studio.import(anatomy(parseCurl(curl)), 'the example shop’s cURL command');
    const parameters = draft.parameters
      .filter((parameter) => parameter.class !== 'secret')
      .map(({ id, example }) => ({ id, class: 'fixed', ...review.parameters[asText(example)] }));
    await studio.edit(draftEdit.parse({ ...review, parameters }));
    await studio.review();
    await publishTool(scope, name, {});
  }
  const isNew = await audited(scope, async ({ data, audit }) => {
    for (const [id, fields] of Object.entries(shopCustomers))
      await data.customers.update(id, (stored) => stored ?? fields);
    audit('flow.imported', SLUG, 'The example shop, with its tools');
    return data.flows.create(SLUG, await withToolsPinned(data, flowFile.parse(shopSupport)));
  });
  if (isNew) await publishFlow(scope, SLUG, { note: 'As it came with Bridle' });
  return SLUG;
}
