import type { exampleShopRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { addExampleShop } from './add-example-shop.ts';

export const exampleShopHandlers: Handlers<typeof exampleShopRoutes> = {
  'POST /api/examples/shop': async (request) => ({ flow: await addExampleShop(request) }),
};
