import { useState } from 'react';

type TextKey<Values> = { [Key in keyof Values]: string extends Values[Key] ? Key : never }[keyof Values];

interface Fields<Values> {
  values: Values;
  change: (changes: Partial<Values>) => void;
  /** The props that tie an Input to one text field. */
  bind: (key: TextKey<Values>) => { value: string; onText: (text: string) => void };
}

/** The state of a small form. */
export function useFields<Values extends object>(initial: Values): Fields<Values> {
  const [values, setValues] = useState(initial);
  const change = (changes: object): void => setValues((current) => ({ ...current, ...changes }));
  return {
    values,
    change,
    bind: (key) => ({ value: values[key] as string, onText: (text) => change({ [key]: text }) }),
  };
}
