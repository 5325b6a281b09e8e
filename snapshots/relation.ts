// The SQL that reads a dataset's layers, oldest first, as one table.
import { version } from '@duckdb/node-api';
import type { Dataset } from '../schemas/dataset.ts';
import { UsageError } from '../schemas/errors.ts';
import type { Layer } from './engine.ts';
import { quoteName } from './sql.ts';

/** Marks a row of a keyed dataset that removes its key from older layers. */
export const REMOVED = '_removed';
const KEY_HASH_PREFIX = '_key_hash_';

/**
 * DuckDB skips row groups by the first 8 bytes of a text, which ids like `station-0042` share. A part may therefore be
 * sorted by a hash of its first key column, kept under this name. Another DuckDB may hash differently, and ignores it.
 */
export const KEY_HASH = KEY_HASH_PREFIX + version();

export interface RelationOptions {
  keepRemovals?: boolean;
  /** SQL for the only value of the first key column that is wanted. Other rows may be left out. */
  firstKey?: string;
}

export const keyList = (dataset: Dataset): string => dataset.key.map(quoteName).join(', ');

function selectList(dataset: Dataset, present?: ReadonlySet<string>): string {
  return dataset.columns
    .map(({ name, type }) => (present?.has(name) === false ? `NULL::${type} AS ${quoteName(name)}` : quoteName(name)))
    .join(', ');
}

/** Read as a new column, a renamed one would be null, and the next write would drop its values. */
function assertNoneRenamed({ name, columns }: Dataset, stored: ReadonlySet<string>): void {
  const added = columns.find((column) => !stored.has(column.name));
  const isOwn = (one: string): boolean => one !== REMOVED && !one.startsWith(KEY_HASH_PREFIX);
  const gone = added && [...stored].find((one) => isOwn(one) && !columns.some((column) => column.name === one));
  if (!gone) return;
  throw new UsageError(
    `${name} is stored with the column ${gone}, and declared with ${added.name}. Raise its version, and declare a migration.`,
  );
}

export function relation(
  dataset: Dataset,
  layers: readonly Layer[],
  { keepRemovals, firstKey }: RelationOptions = {},
): string {
  if (layers.length === 0) return `(SELECT ${selectList(dataset, new Set())} WHERE false)`;
  const key = keyList(dataset);
  const selects = layers.map(({ table, columns }, index) => {
    if (columns) assertNoneRenamed(dataset, columns);
    const rows =
      firstKey && columns?.has(KEY_HASH) ? `(FROM ${table} WHERE ${quoteName(KEY_HASH)} = hash(${firstKey}))` : table;
    const select = `SELECT ${selectList(dataset, columns)}${keepRemovals ? `, ${REMOVED}` : ''} FROM ${rows}`;
    if (dataset.mode === 'log') return select;
    const newer = layers.slice(index + 1).map((layer) => `SELECT ${key} FROM ${layer.table}`);
    const unlessReplaced = newer.length > 0 ? ` ANTI JOIN (${newer.join(' UNION ALL ')}) USING (${key})` : '';
    return `${select}${unlessReplaced}${keepRemovals ? '' : ` WHERE NOT ${REMOVED}`}`;
  });
  return `(${selects.join(' UNION ALL ')})`;
}
