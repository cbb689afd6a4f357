import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../../api.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { Button } from '../../../../ui/button.tsx';
import { Card } from '../../../../ui/card.tsx';
import { IconTile } from '../../../../ui/icon-tile.tsx';
import { Notice } from '../../../../ui/notice.tsx';
import { exampleShop } from '../../../customers/example-customer.ts';
import { forgetTestOf, testMemory } from '../../../flow/test-memory.ts';

/** Adds the example shop, and opens its flow ready for a test run. */
export function ShopOffer(): ReactNode {
  const navigate = useNavigate();
  const add = useMutation({
    mutationFn: () => api.call('POST /api/examples/shop'),
    async onSuccess({ flow: slug }) {
      forgetTestOf(slug);
      localStorage.setItem(testMemory(slug).customer, exampleShop.customer);
      await refresh('GET /api/tools', 'GET /api/flows', 'GET /api/customers', 'GET /api/secrets');
      await navigate({ to: '/flows/$slug', params: { slug } });
    },
  });
  return (
    <Card padded>
      <div className="flex flex-wrap items-center gap-3">
        <IconTile size="lg" icon={Store} />
        <div className="grow basis-56">
          <h2 className="font-semibold">See API tools at work</h2>
          <p className="text-sm text-text-3">
            A support agent for a small shop that runs inside Bridle, with reviewed tools and customers to try it as.
          </p>
        </div>
        <Button needs="publish" loading={add.isPending} onClick={() => add.mutate()}>
          Add the example shop
        </Button>
      </div>
      {add.error && <Notice tone="failed">{add.error.message}</Notice>}
    </Card>
  );
}
