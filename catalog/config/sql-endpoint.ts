// One entry under `endpoints:`, as a contract with its code.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { sha256 } from '../../platform/hash.ts';
import type { Variant } from '../../publish/document.ts';
import { DAY, free, MINUTE, paid, pathParamsOf } from '../../schemas/contract.ts';
import { ApiError } from '../../schemas/errors.ts';
import { NoCharge, noData } from '../../schemas/outcome.ts';
import type { Data } from '../../snapshots/data.ts';
import { quoteName, Sql, sql } from '../../snapshots/sql.ts';
import type { Answering } from '../domain.ts';
import type { CompiledSql } from './compile-sql.ts';
import type { EndpointSpec } from './config-schema.ts';

/** Each file costs a query whenever the table changes. With more keys than this, the gate answers for them all. */
const MAX_KEY_FILES = 1000;
/** Free queries share a lane, so that one of the two places is always left for paid ones. */
const FREE_LANE = 'free';
const TIME_OF_DAY = /^(now|age|ago|(get_)?current_(local)?time(stamp)?|localtime(stamp)?|transaction_timestamp)$/;

export interface SqlLimits {
  seconds: number;
  rows: number;
}

export interface SqlEndpoint {
  path: string;
  spec: EndpointSpec;
  compiled: CompiledSql;
  example: Record<string, string>;
  limits: SqlLimits;
}

type Row = Record<string, unknown>;

async function answerOf(
  { path, spec, compiled, limits }: SqlEndpoint,
  params: Row,
  data: Data,
): Promise<{ count: number; rows: Row[] } | NoCharge> {
  const limit = { seconds: limits.seconds, lane: spec.credits ? path : FREE_LANE };
  const rows = await data.all<Row>(compiled.query(params, limits.rows + 1), limit);
  if (rows.length > limits.rows) {
    // With no parameter to narrow it by, the fault is the operator's, who is told when publishing fails.
    const status = Object.keys(spec.params).length > 0 ? 422 : 500;
    throw new ApiError(status, 'too_many_rows', `The answer has more than ${limits.rows} rows. Nothing was charged.`);
  }
  // An aggregate of no rows is one row of nulls.
  const isEmpty = rows.every((row) => Object.values(row).every((value) => value === null));
  return isEmpty ? noData('No rows match.', { count: 0, rows: [] }) : { count: rows.length, rows };
}

/** The values that the path's parameters have in the first table with a column for each. */
function keysQuery({ path, compiled: { parsed, reads } }: SqlEndpoint): Sql | undefined {
  const names = pathParamsOf(path);
  const columns = names.map((name) => parsed.comparisons.find(({ parameter }) => parameter === name)?.column ?? name);
  const table = reads.find((one) =>
    columns.every((column) => one.columns.some(({ name }) => name.toLowerCase() === column)),
  );
  const list = columns.map((column, index) => `${quoteName(column)} AS ${quoteName(names[index] as string)}`);
  return table && sql`SELECT DISTINCT ${new Sql([list.join(', ')])} FROM ${table} LIMIT ${MAX_KEY_FILES + 1}`;
}

/** A `count(*)` answers for any key. A file with the same answer as for no key would only show that the key exists. */
async function shownAmong(keys: Row[], endpoint: SqlEndpoint, data: Data): Promise<Row[]> {
  const answerFor = (key: Row): Promise<unknown> => answerOf(endpoint, key, data).catch(() => undefined);
  const forNone = await answerFor({});
  if (!forNone || forNone instanceof NoCharge) return keys;
  const shown: Row[] = [];
  for (const key of keys) if (!isDeepStrictEqual(await answerFor(key), forNone)) shown.push(key);
  return shown;
}

async function variantsOf(endpoint: SqlEndpoint, data: Data): Promise<Variant[]> {
  const query = keysQuery(endpoint);
  const found = query ? await data.all<Row>(query) : [];
  const keys = [endpoint.example, ...(found.length > MAX_KEY_FILES ? [] : await shownAmong(found, endpoint, data))];
  const names = pathParamsOf(endpoint.path);
  const variants = keys
    .filter((key) => names.every((name) => key[name] !== null))
    .map((key) => ({ params: Object.fromEntries(names.map((name) => [name, String(key[name])])) }));
  return [...new Map(variants.map((variant) => [JSON.stringify(variant), variant])).values()];
}

export function paramsSchemaOf({ params }: EndpointSpec): z.ZodObject {
  return z.object(Object.fromEntries(Object.entries(params).map(([name, { schema }]) => [name, schema])));
}

/** A parameter that the operator has not described is described by the column that it must equal. */
function describedParams({ spec, compiled }: SqlEndpoint): z.ZodObject {
  const fields = Object.entries(spec.params).map(([name, { schema, description }]) => {
    const column = compiled.parsed.comparisons.find(({ parameter }) => parameter === name)?.column;
    const words = description ?? (column && `A value of the column \`${column}\``);
    return [name, words ? schema.describe(words) : schema];
  });
  return z.object(Object.fromEntries(fields));
}

export function sqlEndpoint(endpoint: SqlEndpoint): Answering {
  const { path, spec, compiled, example, limits } = endpoint;
  const { summary, keywords, credits, max_age = null } = spec;
  const types = Object.entries(spec.params).map(([name, { schema: _, ...type }]) => [name, type]);
  const columns = compiled.reads.map((dataset) => dataset.columns);
  const common = {
    path,
    summary,
    keywords,
    params: describedParams(endpoint),
    response: z.object({ count: z.int(), rows: z.array(compiled.row) }),
    reads: compiled.reads,
    recomputeSeconds: compiled.parsed.words.some((word) => TIME_OF_DAY.test(word)) ? MINUTE : DAY,
    example: () => example,
    revision: sha256(JSON.stringify([{ ...spec, params: types }, columns, limits])).slice(0, 16),
    runsApart: true,
  };
  const answer = (params: Row, { data }: { data: Data }): Promise<unknown> => answerOf(endpoint, params, data);
  if (!credits) {
    const variants = ({ data }: { data: Data }): Promise<Variant[]> => variantsOf(endpoint, data);
    return { ...free(common), answer, ...(path.includes('{') && { variants }) };
  }
  const reason = max_age ? 'The operator’s limit since its tables were last read' : 'The operator has set no limit';
  const freshness = { maxAgeSeconds: max_age, reason };
  return { ...paid({ ...common, credits, freshness, evidence: null, freeSibling: null, hasTable: true }), answer };
}
