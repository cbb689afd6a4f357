import type { Principal } from '@bridle/api';
import type { Egress } from '@bridle/egress';
import type { Store } from '@bridle/store';
import type { Caches } from '../caches.ts';
import type { Environment } from '../environment.ts';
import { adoptEnvironmentProviders } from './environment-providers.ts';
import { Mail } from './mail.ts';
import { ModelProviders } from './model-providers.ts';
import { SearchKey } from './search-key.ts';

/** The outside services that are set up in the app or in the environment. */
export interface Settings {
  providers: ModelProviders;
  mail: Mail;
  search: SearchKey;
  /** Called for each caller before their request is handled. */
  welcome(principal: Principal): Promise<void> | undefined;
}

export function createSettings(store: Store, caches: Caches, egress: Egress, environment: Environment): Settings {
  return {
    providers: new ModelProviders(store, caches, egress),
    mail: new Mail(store, environment.mail),
    search: new SearchKey(store, environment.search),
    welcome: adoptEnvironmentProviders(store, environment),
  };
}
