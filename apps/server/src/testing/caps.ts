/** The address of what an admin sees of this user's workspace. */
export const capsOf = ({ workspace }, rest = '') => `/api/admin/workspaces/${workspace}${rest}`;

/** The entries of a topic that this user reads, the oldest first. */
export const entriesOf = async (user, topic) =>
  (await user.ok('GET', `/api/audit?topic=${topic}`)).items
    .map(({ by, action, detail }) => `${by} ${action}: ${detail}`)
    .reverse();
