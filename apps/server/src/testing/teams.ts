import { PASSWORD } from './harness.ts';
import { cookiesOf } from './people.ts';

export const memberPath = ({ workspace, email }) => `/api/workspaces/${workspace}/members/${email}`;

/** A new workspace with an owner who is no admin, and one more member for each of `roles`. */
export async function teamOf(bridle, ...roles) {
  const maker = await bridle.account({ admin: false });
  const { id } = await maker.ok('POST', '/api/workspaces', { name: 'Support' });
  const owner = await bridle.inWorkspace(maker, id);
  return [owner, ...(await Array.fromAsync(roles, (role) => bridle.member(owner, id, role)))];
}

/** The headers of a new session of this member's, in their workspace. */
export async function sessionOf(bridle, { email, workspace }) {
  const answer = await bridle.withKey().request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
  return { ...cookiesOf(answer), 'bridle-workspace': workspace };
}
