/** The keys under which the browser keeps the input, the customer and the id of a flow's last test run. */
export function testMemory(slug: string): { input: string; customer: string; run: string } {
  return {
    input: `bridle:test-input:${slug}`,
    customer: `bridle:test-customer:${slug}`,
    run: `bridle:test-run:${slug}`,
  };
}

/** Drops what the browser keeps of a flow's last test run. */
export function forgetTestOf(slug: string): void {
  for (const key of Object.values(testMemory(slug))) localStorage.removeItem(key);
}

/** Drops what the browser keeps of the test runs that were made for a customer. */
export function forgetTestsFor(customer: string): void {
  const prefix = testMemory('').customer;
  for (const key of Object.keys(localStorage))
    if (key.startsWith(prefix) && localStorage.getItem(key)?.trim() === customer)
      forgetTestOf(key.slice(prefix.length));
}
