/** A name in lower case with its words joined by `_`, however it was spelled: `X-APIKey` is `x_api_key`. */
export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('_');
}

/** The keys of a path such as `items[0].price` or `address[line1]`, each in snake case and without list indexes. */
export function pathKeys(name: string): string[] {
  return name
    .split(/[.[\]@]/)
    .map((key) => snakeCase(key).replace(/^x_/, ''))
    .filter((key) => !/^\d*$/.test(key));
}
