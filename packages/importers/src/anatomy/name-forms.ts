/** The singular of a regular English plural. Any other word is left as it is. */
export function singular(word: string): string {
  if (word === 'people') return 'person';
  return word.replace(/ies$/, 'y').replace(/(ss|tus|x|ch|sh)es$|([^su])s$/, '$1$2');
}

/** A filter's name without the operator that says "equals": `filter[id]` for `filter[id][eq]`, `id` for `id__in`. */
export function withoutEquals(name: string): string {
  return name.replace(/(?<=[^.[_])(?:(?:[.[][$_]?|__)(?:eq|equals?|equalTo|is|in|i?exact)|_eq)\]?(?:\[\d*\])?$/, '');
}
