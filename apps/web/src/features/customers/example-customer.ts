import { testMemory } from '../flow/test-memory.ts';

/** The example shop's flow, and the customer whose order its script looks up. */
export const exampleShop = { flow: 'shop-support', customer: 'cus_48213' };

/** A customer for a flow's snippets. They get run, so it is the one of the last test, and never just any real one. */
export function exampleCustomer(slug: string): string {
  const tested = localStorage.getItem(testMemory(slug).customer);
  return tested || (slug === exampleShop.flow ? exampleShop.customer : 'customer-1');
}
