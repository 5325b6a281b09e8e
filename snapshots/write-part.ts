import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256, sha256OfFile } from '../platform/hash.ts';
import type { Store } from '../platform/store/store.ts';
import type { Dataset } from '../schemas/dataset.ts';
import type { Engine, Layer } from './engine.ts';
import { keyList, REMOVED, relation } from './relation.ts';
import { type Part, partKey } from './release.ts';
import { quoteName, quoteText } from './sql.ts';
import type { Stage } from './stage.ts';

/** A last part below both limits is rewritten with the new rows, so frequent small runs do not pile up files. */
const OPEN_PART = { rows: 10_000, bytes: 2_000_000 };
/** DuckDB's default makes a small file at least 256 KB a table, and its smallest makes a large one half again as large. */
const BLOCK_SIZE = { small: 16_384, large: 262_144 };
/** DuckDB's default is an older one, in which trying out ways to compress text takes a tenth of a large write. */
const LARGE_STORAGE = `, STORAGE_VERSION 'v1.4.0'`;
/** A lookup reads a whole row group, so smaller than the default answers faster. */
const ROW_GROUP_SIZE = 16_384;
/** DuckDB runs out of memory when a sort that spills feeds a new file, so more values than this are sorted in slices. */
const SLICE_VALUES = 2_000_000;
const SAMPLED_KEYS = 10_000;

export function hashOfParts(parts: readonly Part[]): string {
  return sha256(parts.map(({ hash }) => hash).join()).slice(0, 16);
}

/** Conditions that cut rows into runs of their first key column, in order and of about equal size. */
async function slicesOf(engine: Engine, dataset: Dataset, rows: string, count: number): Promise<string[]> {
  const slices = Math.ceil((count * dataset.columns.length) / SLICE_VALUES);
  const first = dataset.columns.find(({ name }) => name === dataset.key[0]);
  if (slices <= 1 || !first) return ['true'];
  const key = quoteName(first.name);
  const sampled = await engine.all<{ text: string }>(`
    SELECT sampled::VARCHAR AS text
    FROM (SELECT ${key} AS sampled FROM ${rows} USING SAMPLE reservoir(${SAMPLED_KEYS} ROWS) REPEATABLE (1))
    ORDER BY sampled`);
  const cuts = Array.from({ length: slices - 1 }, (_, index) => {
    const { text } = sampled[Math.floor(((index + 1) * sampled.length) / slices)] as { text: string };
    return `${quoteText(text)}::${first.type}`;
  });
  const starts = ['true', ...cuts.map((cut) => `${key} >= ${cut}`)];
  return starts.map((start, index) => (cuts[index] ? `${start} AND ${key} < ${cuts[index]}` : start));
}

/** Makes `<alias>.data` of the rows in key order, and returns how many there are. */
export async function writeSorted(engine: Engine, dataset: Dataset, rows: string, alias: string): Promise<number> {
  const [{ count } = { count: 0 }] = await engine.all<{ count: number }>(`SELECT count(*) AS count FROM ${rows}`);
  for (const [index, slice] of (await slicesOf(engine, dataset, rows, count)).entries()) {
    const target = index === 0 ? `CREATE TABLE ${alias}.data AS` : `INSERT INTO ${alias}.data`;
    await engine.all(`${target} FROM ${rows} WHERE ${slice} ORDER BY ${keyList(dataset)}; CHECKPOINT ${alias}`);
  }
  return count;
}

/** A part's file before it is stored. */
export interface Draft {
  file: string;
  rows: number;
}

/** `fill` makes `<alias>.data` and returns how many rows it has. The caller removes the file. */
export async function writeDraft(
  engine: Engine,
  fill: (alias: string) => Promise<number>,
  isLarge = false,
): Promise<Draft> {
  const alias = engine.newName('draft');
  const file = join(engine.directory, `${alias}.duckdb`);
  try {
    await engine.all(
      `ATTACH ${quoteText(file)} AS ${alias} (BLOCK_SIZE ${BLOCK_SIZE[isLarge ? 'large' : 'small']}, ROW_GROUP_SIZE ${ROW_GROUP_SIZE}${isLarge ? LARGE_STORAGE : ''})`,
    );
    return { file, rows: await fill(alias).finally(() => engine.all(`DETACH ${alias}`)) };
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  }
}

export async function storeDraft(store: Store, { file, rows }: Draft, at: string): Promise<Part> {
  const hash = await sha256OfFile(file);
  await store.upload(partKey(hash), file);
  return { hash, rows, bytes: (await stat(file)).size, written_at: at };
}

/** Merges layers into one stored file. Removals are kept unless no older part is left for them to act on. */
export async function writePart(
  engine: Engine,
  dataset: Dataset,
  layers: readonly Layer[],
  { isOldest, at }: { isOldest: boolean; at: string },
): Promise<Part> {
  const kept = `(FROM ${relation(dataset, layers, { keepRemovals: true })} WHERE ${isOldest ? `NOT ${REMOVED}` : 'true'})`;
  const draft = await writeDraft(engine, (alias) => writeSorted(engine, dataset, kept, alias));
  return storeDraft(engine.store, draft, at).finally(() => rm(draft.file, { force: true }));
}

/** The staged rows that would change something, as a table; undefined when there are none. */
async function differences(engine: Engine, stage: Stage, stored: string): Promise<Layer | undefined> {
  const { dataset, layer } = stage;
  const exists = async (query: string): Promise<boolean> => (await engine.all(`${query} LIMIT 1`)).length > 0;
  if (dataset.mode === 'log' && !stage.replacesAll) return (await exists(`FROM ${layer.table}`)) ? layer : undefined;

  const key = keyList(dataset);
  const staged = relation(dataset, [layer]);
  if (stage.replacesAll) {
    const differ = `FROM ((FROM ${staged} EXCEPT ALL FROM ${stored}) UNION ALL (FROM ${stored} EXCEPT ALL FROM ${staged}))`;
    return (await exists(differ)) ? layer : undefined;
  }
  const changedKeys = engine.newName('changed');
  await engine.all(`
    CREATE TABLE ${changedKeys} AS
    SELECT ${key} FROM (FROM ${staged} EXCEPT (FROM ${stored} SEMI JOIN ${layer.table} USING (${key})))
    UNION ALL
    SELECT ${key} FROM ${stored} SEMI JOIN (FROM ${layer.table} WHERE ${REMOVED}) USING (${key})`);
  stage.scratchTables.push(changedKeys);
  const changed = { table: `(FROM ${layer.table} SEMI JOIN ${changedKeys} USING (${key}))` };
  return (await exists(`FROM ${changedKeys}`)) ? changed : undefined;
}

/** The dataset's parts once the staged rows are in. Rows that equal what is stored write nothing. */
export async function partsWith(engine: Engine, stage: Stage, parts: Part[], at: string): Promise<Part[]> {
  await stage.flush();
  const { dataset } = stage;
  const last = parts.at(-1);
  const isOpen = last !== undefined && last.rows < OPEN_PART.rows && last.bytes < OPEN_PART.bytes;
  const closed = stage.replacesAll ? [] : parts.slice(0, isOpen ? -1 : undefined);
  const compared = dataset.mode === 'log' && !stage.replacesAll ? parts.slice(closed.length) : parts;

  return engine.withParts(
    compared.map(({ hash }) => hash),
    async (attached) => {
      const layers = compared.map(({ hash }) => attached.get(hash) as Layer);
      const isFirst = parts.length === 0;
      const fresh = isFirst ? stage.layer : await differences(engine, stage, relation(dataset, layers));
      if (!fresh) return parts;
      const merged = isOpen && !stage.replacesAll ? [...layers.slice(-1), fresh] : [fresh];
      const part = await writePart(engine, dataset, merged, { isOldest: closed.length === 0, at });
      return part.rows > 0 ? [...closed, part] : closed;
    },
  );
}
