// An endpoint's SQL, checked by DuckDB itself against empty tables, and made ready to run on a release.
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { z } from 'zod';
import type { Dataset } from '../../schemas/dataset.ts';
import { messageOf } from '../../schemas/errors.ts';
import { nearMatches } from '../../schemas/values/near-matches.ts';
import { jsonTypeOf } from '../../snapshots/json-types.ts';
import { relation } from '../../snapshots/relation.ts';
import { quoteName, type RelationOf, Sql, type SqlValue } from '../../snapshots/sql.ts';
import { checkLiterals } from './check-literals.ts';
import { suggestion } from './first-problem.ts';
import type { ParamType } from './param-types.ts';
import { type ParsedSql, parseSql, SqlMistake } from './parse-sql.ts';

/** The others read files, settings or tables by a name that is only known when they run. */
const TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest', 'json_each', 'json_tree', 'repeat'];
const MISSING_TABLE = /Table with name (\w+) does not exist|Circular reference to CTE "(\w+)"/;

type Params = Readonly<Record<string, ParamType>>;

export interface CompiledSql {
  reads: Dataset[];
  row: z.ZodObject;
  parsed: ParsedSql;
  /** It gives at most `maxRows`. */
  query(params: Readonly<Record<string, unknown>>, maxRows: number): Sql;
}

/** Its text names its own values, as $1, $2 and so on. */
class NumberedSql extends Sql {
  readonly #values: readonly SqlValue[];
  readonly #firstKeys: ReadonlyMap<Dataset, string>;

  constructor(strings: readonly string[], firstKeys: ReadonlyMap<Dataset, string>, values: readonly SqlValue[]) {
    super(strings, [...firstKeys.keys()]);
    this.#values = values;
    this.#firstKeys = firstKeys;
  }

  override compile(relationOf: RelationOf, values: SqlValue[]): string {
    values.push(...this.#values);
    return super.compile((dataset) => relationOf(dataset, this.#firstKeys.get(dataset)), values);
  }
}

/** An empty DuckDB that can reach no file. */
export async function withEmptyDatabase<Result>(use: (duckdb: DuckDBConnection) => Promise<Result>): Promise<Result> {
  const instance = await DuckDBInstance.create(':memory:', {
    threads: '1',
    enable_external_access: 'false',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
  const duckdb = await instance.connect();
  try {
    return await use(duckdb);
  } finally {
    duckdb.closeSync();
    instance.closeSync();
  }
}

/** Each parameter gets its declared type, so that one that is left out changes no column's type. */
function withCasts({ text, parameters }: ParsedSql, params: Params): string {
  const names = Object.keys(params);
  const unused = names.find((name) => !parameters.some((one) => one.name === name));
  const stray = parameters.find(({ name }) => !names.includes(name));
  if (stray) {
    const advice = /^\d/.test(stray.name) ? 'Write parameters as $name.' : suggestion(stray.name, names);
    throw new SqlMistake(`$${stray.name} is not declared under params. ${advice}`.trim(), stray.line);
  }
  if (unused) throw new SqlMistake(`the parameter ${unused} is declared, but the query has no $${unused}`);
  return parameters.reduceRight(
    (rest, { name, start, end }) =>
      `${rest.slice(0, start)}CAST($${names.indexOf(name) + 1} AS ${params[name]?.sqlType})${rest.slice(end)}`,
    text,
  );
}

function datasetsIn({ tables, tableFunctions }: ParsedSql, known: readonly Dataset[]): Dataset[] {
  const refused = tableFunctions.find(({ name }) => !TABLE_FUNCTIONS.includes(name));
  if (refused)
    throw new SqlMistake(`${refused.name}() cannot be used here. Declare a file under tables.`, refused.line);
  const names = known.map(({ name }) => name);
  const stray = tables.find(({ name }) => !names.includes(name));
  if (!stray) return known.filter((dataset) => tables.some(({ name }) => name === dataset.name));
  const [meant] = nearMatches(stray.name, names);
  const advice = meant ? `Did you mean ${meant}?` : 'Declare it under tables, or load its pack under domains.';
  throw new SqlMistake(`there is no table ${stray.name}. ${advice}`, stray.line);
}

/** The text parameter that the dataset's first key column must equal, as SQL; '' if there is none. */
function firstKeyOf({ name, key }: Dataset, { lookups }: ParsedSql, params: Params): string {
  const { parameter = '' } =
    lookups.find(({ table, column }) => table === name && column === key[0]?.toLowerCase()) ?? {};
  return params[parameter]?.sqlType === 'VARCHAR'
    ? `CAST($${Object.keys(params).indexOf(parameter) + 1} AS VARCHAR)`
    : '';
}

function queryOver(reads: readonly Dataset[], parsed: ParsedSql, params: Params): CompiledSql['query'] {
  const body = withCasts(parsed, params);
  // All on the query's first line, so that DuckDB's line numbers are the query's own.
  const views = reads.map(({ name }, index) => `${index > 0 ? ',' : 'WITH'} ${quoteName(name)} AS NOT MATERIALIZED `);
  const firstKeys = new Map(reads.map((dataset) => [dataset, firstKeyOf(dataset, parsed, params)]));
  return (given, maxRows) =>
    new NumberedSql(
      [...views, ` SELECT * FROM (${body}\n) LIMIT ${maxRows}`],
      firstKeys,
      Object.keys(params).map((name) => ((Object.hasOwn(given, name) ? given[name] : null) ?? null) as SqlValue),
    );
}

async function rowOf(duckdb: DuckDBConnection, query: Sql): Promise<z.ZodObject> {
  const values: SqlValue[] = [];
  const text = query.compile((dataset) => relation(dataset, []), values);
  const result = await duckdb.run(text, values);
  await checkLiterals(duckdb, text);
  const names = result.deduplicatedColumnNames();
  return z.object(Object.fromEntries(names.map((name, index) => [name, jsonTypeOf(result.columnType(index)).schema])));
}

function mistakeOf(error: unknown): SqlMistake {
  if (error instanceof SqlMistake) return error;
  const [cause = '', place = ''] = messageOf(error).split('\n\nLINE ');
  return new SqlMistake(
    cause
      .replace(/^[\w ]+ Error: /, '')
      .replace(/\s+/g, ' ')
      .trim(),
    Number.parseInt(place, 10) || undefined,
  );
}

/** Throws a `SqlMistake`. */
export async function compileSql(
  duckdb: DuckDBConnection,
  written: string,
  params: Params,
  known: readonly Dataset[],
): Promise<CompiledSql> {
  const parsed = await parseSql(duckdb, written);
  const reads = datasetsIn(parsed, known);
  for (;;) {
    const query = queryOver(reads, parsed, params);
    try {
      return { reads, row: await rowOf(duckdb, query({}, 0)), parsed, query };
    } catch (error) {
      // As in `WITH weather AS (FROM weather …)`, where one name is both the query's own and a dataset's.
      const missing = MISSING_TABLE.exec(messageOf(error))?.slice(1).join('').toLowerCase();
      const hidden = known.find((dataset) => dataset.name === missing && !reads.includes(dataset));
      if (!hidden) throw mistakeOf(error);
      reads.push(hidden);
    }
  }
}
