/** The JSON types that hold one value, as every schema editor words them. */
export const scalarTypes = [
  { value: 'string', label: 'Text' },
  { value: 'number', label: 'Number' },
  { value: 'integer', label: 'Whole number' },
  { value: 'boolean', label: 'True or false' },
] as const;

/** Those, and the two that hold others. */
export const jsonTypes = [
  ...scalarTypes,
  { value: 'array', label: 'List' },
  { value: 'object', label: 'Object' },
] as const;
