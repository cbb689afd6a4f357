import type { Call } from './call.ts';
import type { Secret, Vault } from './seams.ts';

type Guards = Pick<Call, 'services' | 'binding'>;

/**
 * A replay's templates read the recorded variables, so its calls name the origins of that time. Nothing is sent, so
 * such a call is judged by where the same variable leads now.
 */
export function withMovedOrigins({
  services,
  binding,
  caller: { movedOrigins },
}: Guards & Pick<Call, 'caller'>): Guards {
  if (!movedOrigins?.size) return { services, binding };
  const widened = (secret: Secret): Secret => {
    const former = [...movedOrigins].flatMap(([was, is]) => (secret.origins.includes(is) ? was : []));
    return { ...secret, origins: [...secret.origins, ...former] };
  };
  const secrets: Vault['secrets'] = async (owner, names) =>
    new Map((await services.vault.secrets(owner, names)).entries().map(([name, secret]) => [name, widened(secret)]));
  const { allow } = binding;
  return {
    services: { ...services, vault: { ...services.vault, secrets } },
    binding: {
      ...binding,
      allow: allow && { ...allow, hasUrl: (url) => allow.hasUrl(new URL(movedOrigins.get(url.origin) ?? url)) },
    },
  };
}
