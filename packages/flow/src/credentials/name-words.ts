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

/** The singular of a regular English plural. Any other word is left as it is. */
export function singular(word: string): string {
  if (word === 'people') return 'person';
  return word.replace(/ies$/, 'y').replace(/(ss|tus|x|ch|sh)es$|([^su])s$/, '$1$2');
}

/** A filter's name without the operator that says "equals": `filter[id]` for `filter[id][eq]`, `id` for `id__in`. */
export function withoutEquals(name: string): string {
  return name.replace(/(?<=[^.[_])(?:(?:[.[][$_]?|__)(?:eq|equals?|equalTo|is|in|i?exact)|_eq)\]?(?:\[\d*\])?$/, '');
}
