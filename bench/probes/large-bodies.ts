function listOf(bytes: number, item: (index: number) => string): string {
  const items: string[] = [];
  for (let size = 0; size < bytes; size += (items.at(-1) as string).length + 1) items.push(item(items.length));
  return `[${items.join(',')}]`;
}

/** JSON texts of about a given size, as `JSON.stringify` would write them. */
export const shapes = {
  text: (bytes: number): string => JSON.stringify('Where is my order, and when will it come?\n'.repeat(bytes / 43)),
  records: (bytes: number): string =>
    listOf(bytes, (id) =>
      JSON.stringify({ id, price: id / 100, status: 'shipped', email: `user${id}@example.com`, note: 'By the door' }),
    ),
  'empty objects': (bytes: number): string => listOf(bytes, () => '{}'),
  'tiny objects': (bytes: number): string => listOf(bytes, (index) => `{"n":${100 + (index % 900)}}`),
  'keys of one object': (bytes: number): string => `{${listOf(bytes, (index) => `"k${index}":1`).slice(1, -1)}}`,
  'big integers': (bytes: number): string => listOf(bytes, (index) => String(2n ** 62n + BigInt(index))),
};

export type Shape = keyof typeof shapes;
