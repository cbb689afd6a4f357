const reservedWords = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

/** Why a field of a code node's `with` cannot be a variable. */
export function variableNameFault(name: string): string | undefined {
  if (reservedWords.has(name)) return `"${name}" is a word of JavaScript, so it cannot name a variable.`;
  if (/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) return undefined;
  return 'A variable’s name has letters, digits and _, and does not start with a digit.';
}
