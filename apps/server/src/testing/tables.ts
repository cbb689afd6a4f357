import { oneStep, tool } from './flows.ts';

let count = 0;

/** A new table, whose key is its first column. `{id: 'text', total: 'number indexed'}` */
export async function tableOf(user, types, more = {}, name = `table_${++count}`) {
  const columns = Object.entries(types).map(([column, type]) => ({
    name: column,
    type: type.split(' ')[0],
    indexed: type.endsWith('indexed') || undefined,
  }));
  const path = `/api/tables/${name}`;
  await user.ok('PUT', path, { key: columns[0].name, columns, ...more });
  const slugs = new Map();
  /** Calls one of the tools in a published flow, with this input as `rows` or `where`. */
  const caller = (used, parameter) => async (value, customer?) => {
    const flow = oneStep(tool(used, { table: name, [parameter]: '{{ input }}' }));
    const slug = await slugs.getOrInsertComputed(used, () => user.publish(flow));
    return user.call(slug, value, customer ? { 'bridle-customer': customer } : {});
  };
  const list = async (query = '') => (await user.ok('GET', `${path}/rows?limit=1000&${query}`)).items;
  return {
    name,
    path,
    columns,
    list,
    rows: async (query = '') => (await list(query)).map(({ row }) => row),
    put: (rows, customer?) => user.ok('POST', `${path}/rows`, { rows, customer }),
    find: caller('table_find', 'where'),
    save: caller('table_save', 'rows'),
    addNew: caller('table_add_new', 'rows'),
    delete: caller('table_delete', 'where'),
  };
}
