/** The keys under which the browser keeps the input, the customer and the id of a flow's last test run. */
export function testMemory(slug: string): { input: string; customer: string; run: string } {
  return {
    input: `bridle:test-input:${slug}`,
    customer: `bridle:test-customer:${slug}`,
    run: `bridle:test-run:${slug}`,
  };
}
