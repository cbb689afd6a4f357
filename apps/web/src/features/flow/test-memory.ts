/** The keys under which the browser keeps the input and the customer of a flow's last test run. */
export function testMemory(slug: string): { input: string; customer: string } {
  return { input: `bridle:test-input:${slug}`, customer: `bridle:test-customer:${slug}` };
}
