import { personOf } from '@bridle/api';
import type { PersonalData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';

/** The caller's own chats and notes in this workspace. */
export function personalData({ principal, data }: Scope): PersonalData {
  return data.chats.of(personOf(principal).id);
}
