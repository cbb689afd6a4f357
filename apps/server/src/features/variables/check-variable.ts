import { asText, type Json, limits, stringsIn, variableName } from '@bridle/flow';
import { credentialShapes } from '@bridle/flow/credentials';
import { invalid } from '../../platform/http/parse-request.ts';

function isCredential(text: string): boolean {
  return Boolean(URL.parse(text)?.password) || credentialShapes.some(([pattern]) => text.search(pattern) >= 0);
}

/** Refuses what no variable can be, whatever uses it. */
export function checkVariable(name: string, value: Json): void {
  const fault = variableName.safeParse(name).error?.issues[0]?.message;
  if (fault) invalid(`${fault}, as in SHOP_URL.`);
  if (value === null) invalid('value: A variable cannot be null. Delete it, or give it an empty text.');
  if (asText(value).length > limits.variableCharacters)
    invalid(`value: A variable has at most ${limits.variableCharacters} characters.`);
  if ([...stringsIn(value)].some(([, text]) => isCredential(text)))
    invalid(
      'value: This looks like a credential. Viewers, runs and models can read a variable, so store it as a secret.',
    );
}
