import { storagePrefix } from '../../workspace-address.ts';
/** The keys under which the browser keeps the input, the customer, the id and the flow of a slug's last test run. */
export function testMemory(slug: string): Record<'input' | 'customer' | 'run' | 'flow', string> {
  return {
    input: `${storagePrefix('test-input')}:${slug}`,
    customer: `${storagePrefix('test-customer')}:${slug}`,
    run: `${storagePrefix('test-run')}:${slug}`,
    flow: `${storagePrefix('test-flow')}:${slug}`,
  };
}

/** Drops what the browser keeps of a flow's last test run. */
export function forgetTestOf(slug: string): void {
  for (const key of Object.values(testMemory(slug))) localStorage.removeItem(key);
}

/** Drops what an earlier flow of this slug left, which may have been deleted in another browser or through the API. */
export function forgetTestOfEarlierFlow(slug: string, flowId: string): void {
  if ((localStorage.getItem(testMemory(slug).flow) ?? flowId) !== flowId) forgetTestOf(slug);
}

/** Drops what the browser keeps of the test runs that were made for a customer. */
export function forgetTestsFor(customer: string): void {
  const prefix = testMemory('').customer;
  for (const key of Object.keys(localStorage))
    if (key.startsWith(prefix) && localStorage.getItem(key)?.trim() === customer)
      forgetTestOf(key.slice(prefix.length));
}
