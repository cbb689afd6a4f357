import type { Kysely } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

export async function pythonPackages({ schema }: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  await schema
    .createTable('python_packages')
    .addColumn('owner', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('details', 'text', required)
    .addPrimaryKeyConstraint('python_packages_key', ['owner', 'name'])
    .execute();
  await schema
    .createTable('python_package_chunks')
    .addColumn('owner', 'text', required)
    .addColumn('sha256', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('number', 'bigint', required)
    .addColumn('content', types.bytes, required)
    .addPrimaryKeyConstraint('python_package_chunks_key', ['owner', 'sha256', 'part', 'number'])
    .execute();
}
