// Open tables as Parquet files, named by their hashes, and the index that lists them.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sha256 } from '../platform/hash.ts';
import type { Stores } from '../platform/store/open-stores.ts';
import { getJson, type Store } from '../platform/store/store.ts';
import { addDays, dayOf } from '../schemas/values/dates.ts';
import type { Data } from '../snapshots/data.ts';
import { keyList } from '../snapshots/relation.ts';
import { quoteText, Sql, sql } from '../snapshots/sql.ts';
import type { OpenTable } from './listing.ts';
import { IMMUTABLE, JSON_TYPE, type Rendering } from './render.ts';

export const OPEN_INDEX = {
  key: 'data/index.json',
  headers: { contentType: JSON_TYPE, cacheControl: 'public, max-age=300' },
};
export const OPEN_FILE = {
  key: /^data\/\w+\/[0-9a-f]{64}\.parquet$/,
  headers: { contentType: 'application/vnd.apache.parquet', cacheControl: IMMUTABLE },
};
/** A larger file is streamed to the store, which then gives it no headers of ours. */
const MAX_BUFFERED_BYTES = 32 * 1024 * 1024;

interface Export {
  version: string;
  key: string;
  rows: number;
  bytes: number;
  sha256: string;
  columns?: string[];
  /** Stays through `lastDay`, for readers who hold the index from before. */
  previous?: { key: string; lastDay: string };
}

/** What the operator took out of a table must not stay public in its older file. */
function previousOf(made: Export, known: Export | undefined, today: string): Export['previous'] {
  if (made.key === known?.key) return known.previous && known.previous.lastDay >= today ? known.previous : undefined;
  const isKept = known?.columns?.every((name) => made.columns?.includes(name));
  return known && isKept ? { key: known.key, lastDay: addDays(today, 1) } : undefined;
}

function versionOf({ dataset, isDaily, leftOut }: OpenTable, data: Data): string {
  if (!isDaily) return sha256(JSON.stringify([data.versionOf([dataset]), dataset.columns]));
  const days = Object.entries(data.confirmationsOf(dataset)).map(([source, at]) => `${source} ${dayOf(at)}`);
  return sha256(JSON.stringify([days.sort(), data.revisionOf([dataset]), dataset.columns, leftOut]));
}

/** A condition that is unknown for a row leaves it out too. */
function openRowsOf({ dataset, isDaily, leftOut = [] }: OpenTable): Sql {
  const isOpen = new Sql([leftOut.map((condition) => `NOT (${condition})`).join(' AND ') || 'true']);
  return sql`FROM ${dataset} WHERE ${isOpen} ${new Sql([isDaily ? `ORDER BY ${keyList(dataset)}` : ''])}`;
}

/** Changes whenever the index might, and each day, when a replaced file may be due to go. */
export function openDataStamp({ listing, data, site, now }: Rendering): string {
  const tables = listing.openTables.map((table) => [table.dataset.name, table.license, versionOf(table, data)]);
  return sha256(JSON.stringify([site.baseUrl, tables, dayOf(now)])).slice(0, 16);
}

async function exportTable(table: OpenTable, data: Data, store: Store): Promise<Export> {
  const { dataset } = table;
  const file = join(data.engine.directory, `${data.engine.newName('open')}.parquet`);
  try {
    const written = await data.one<{ Count: number }>(
      sql`COPY (${openRowsOf(table)}) TO ${new Sql([quoteText(file)])} (FORMAT parquet, COMPRESSION zstd)`,
    );
    const hash = createHash('sha256');
    await pipeline(createReadStream(file), hash);
    const digest = hash.digest('hex');
    const key = `data/${dataset.name}/${digest}.parquet`;
    const { size } = await stat(file);
    await (size > MAX_BUFFERED_BYTES
      ? store.upload(key, file)
      : store.put(key, await readFile(file), OPEN_FILE.headers));
    const columns = dataset.columns.map(({ name }) => name);
    return { version: versionOf(table, data), key, rows: written?.Count ?? 0, bytes: size, sha256: digest, columns };
  } finally {
    await rm(file, { force: true });
  }
}

function entryOf({ dataset, license, sources }: OpenTable, made: Export, baseUrl: string): object {
  const { name, description, columns } = dataset;
  const files = [{ url: `${baseUrl}/${made.key}`, bytes: made.bytes, sha256: made.sha256 }];
  return {
    name,
    description,
    license,
    sources,
    columns: columns.map(({ name, type }) => ({ name, type })),
    rows: made.rows,
    files,
  };
}

/** `recordKey` is where the private store remembers what was written. A table that is no longer open is taken down. */
export async function publishOpenData(
  { listing, data, site, now }: Rendering,
  stores: Stores,
  { recordKey, force }: { recordKey: string; force: boolean },
): Promise<{ uploaded: number; deleted: number }> {
  const before = new Map(Object.entries(((await getJson(stores.private, recordKey)) ?? {}) as Record<string, Export>));
  const record = new Map<string, Export>();
  const datasets: object[] = [];
  let uploaded = 0;
  for (const table of listing.openTables.filter(({ dataset }) => data.confirmedAt(dataset) || data.pastOf(dataset))) {
    const known = before.get(table.dataset.name);
    const made =
      !force && known?.version === versionOf(table, data) ? known : await exportTable(table, data, stores.public);
    if (made !== known) uploaded++;
    record.set(table.dataset.name, { ...made, previous: previousOf(made, known, dayOf(now)) });
    datasets.push(entryOf(table, made, site.baseUrl));
  }
  if (listing.openTables.length === 0) await stores.public.delete([OPEN_INDEX.key]);
  else {
    await stores.public.put(OPEN_INDEX.key, JSON.stringify({ datasets }), OPEN_INDEX.headers);
    uploaded++;
  }
  await stores.private.put(recordKey, JSON.stringify(Object.fromEntries(record)));

  // From the store's own list, which also has what a killed run left.
  const kept = [...record.values()].flatMap(({ key, previous }) => [key, previous?.key]);
  const held = (await stores.public.list('data/')).map(({ key }) => key);
  const unwanted = held.filter((key) => OPEN_FILE.key.test(key) && !kept.includes(key));
  await stores.public.delete(unwanted);
  return { uploaded, deleted: unwanted.length };
}
