// What a pack of the operator's own is given. These are the frame's functions, with defaults and checked arguments.
import { z } from 'zod';
import { recordsOf } from '../../gate/table-file.ts';
import { parseRows } from '../../pipelines/parse-rows.ts';
import type { Source } from '../../pipelines/source.ts';
import { sha256 } from '../../platform/hash.ts';
import { sanitize, sanitizeHtml } from '../../platform/text/sanitize.ts';
import { type ExampleParams, free, paid, pathParamsOf } from '../../schemas/contract.ts';
import { type Dataset, dataset, day, historyDataset } from '../../schemas/dataset.ts';
import { notFound, UsageError } from '../../schemas/errors.ts';
import { type Coverage, coverageOf } from '../../schemas/evidence.ts';
import { noData } from '../../schemas/outcome.ts';
import * as params from '../../schemas/params.ts';
import { canonicalJson } from '../../schemas/protocol/canonical-json.ts';
import { observedDays } from '../../schemas/service/datasets.ts';
import { withRanks } from '../../schemas/values/ranking.ts';
import { sql } from '../../snapshots/sql.ts';
import type { Answering, Domain, DomainDefinition } from '../domain.ts';
import { firstProblem } from './first-problem.ts';
import * as shapes from './pack-shapes.ts';

/** Stands for the `reads` of an endpoint that names none, until the pack's datasets are known. */
export const ALL_OF_THE_PACK: readonly Dataset[] = [];

export function checked<Value>(what: string, schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given, { reportInput: true });
  if (result.success) return result.data;
  const { place, message } = firstProblem(schema, result.error);
  const { name, id, path } = Object(given);
  throw new UsageError(
    `${[what, name ?? id ?? path].filter(Boolean).join(' ')}: ${`${place.join('.')} ${message}`.trim()}`,
  );
}

function tableOf(given: unknown): Parameters<typeof dataset>[0] {
  const table = checked('dataset', shapes.dataset, given);
  const stray = table.key.find((name) => !(name in table.columns));
  if (stray) throw new UsageError(`dataset ${table.name}: its key ${stray} is not one of its columns`);
  for (const [name, { min, max, maxFall }] of Object.entries(table.checks?.columns ?? {})) {
    const type = table.columns[name];
    if (!type) throw new UsageError(`dataset ${table.name}: its checks name ${name}, which is not one of its columns`);
    const isNumber = (type instanceof z.ZodNullable ? type.unwrap() : type) instanceof z.ZodNumber;
    if ((min ?? max ?? maxFall) !== undefined && !isNumber) {
      throw new UsageError(`dataset ${table.name}: min, max and maxFall are for numbers, and ${name} is not one`);
    }
  }
  return { description: table.name, ...table };
}

/** Makes the rows that `parse` gave the content of a keyed table, or the current facts of a history. */
function loadInto(table: Dataset): NonNullable<Source['finish']> {
  return async (lists, run) => {
    if (!lists.every(Array.isArray)) throw new Error('parse must give a list of rows, unless the source has a load');
    const history = 'fact' in table ? (table as ReturnType<typeof historyDataset>) : undefined;
    const rows = parseRows(history?.fact ?? table.row, lists.flat(), run) as Record<string, unknown>[];
    if (rows.length === 0 && !run.accepted) throw new Error('it lists no rows');
    const keys = new Set<string>();
    for (const row of rows) {
      const key = canonicalJson((history?.identity ?? table.key).map((name) => row[name]));
      if (keys.has(key)) throw new Error(`two rows have the key ${key}`);
      keys.add(key);
    }
    await (history ? run.tx.track(history, rows, { at: run.at }) : run.tx.replace(table, rows));
  };
}

/** Each run replaces all its rows, so those stored under other columns are never read. */
function makeReloadable(table: Dataset): void {
  const version = Number.parseInt(sha256(JSON.stringify([table.columns, table.key])).slice(0, 12), 16);
  Object.assign(table, { version, isReloadable: true });
}

function sourceOf(given: unknown): Source {
  const own = checked('source', shapes.source, given);
  const [table, second] = own.writes;
  const loadsItself = Boolean(own.load ?? own.finish);
  if (!own.fetch && !own.url) throw new UsageError(`source ${own.id}: give it a url or a fetch`);
  if (!loadsItself && (second || table?.mode === 'log'))
    throw new UsageError(`source ${own.id}: it writes a log or several datasets, so give it a load`);
  if (!loadsItself && table && !('fact' in table)) makeReloadable(table);
  const defaults: Omit<Source, 'id' | 'writes'> = {
    description: own.id,
    url: `source:${own.id}`,
    license: 'unspecified',
    terms: 'facts',
    schedule: '0 * * * *',
    runsAtStart: own.isLocal === true,
    claims: [],
    checked: 'own format',
    fetch: ({ get }) => get(own.url as string),
    parse: (capture) => capture.json(),
    ...(!loadsItself && { finish: loadInto(table as Dataset), needsWholeRound: true }),
  };
  return { ...defaults, ...own } as Source;
}

const objectOf = (given: z.ZodType | z.ZodRawShape): z.ZodType =>
  given instanceof z.ZodType ? given : z.object(given);

function withDefaults(what: string, own: z.output<typeof shapes.free | typeof shapes.paid>): object {
  const { example = {}, params: given = {}, response = z.looseObject({}) } = own;
  const fields = objectOf(given) as z.ZodObject;
  const stray = pathParamsOf(own.path).find((name) => !(name in fields.shape));
  if (stray) throw new UsageError(`${what} ${own.path}: {${stray}} is not declared in params`);
  const missing = Object.keys(fields.shape).find(
    (name) => !(name in example) && !fields.shape[name].safeParse(undefined).success,
  );
  if (missing && typeof example !== 'function')
    throw new UsageError(`${what} ${own.path}: its example needs ${missing}`);
  return {
    reads: ALL_OF_THE_PACK,
    ...own,
    params: fields,
    response: objectOf(response),
    example: typeof example === 'function' ? example : (): ExampleParams => example,
    answer: async (asked: unknown, context: unknown) => own.answer(asked, context),
  };
}

function paidOf(given: unknown): Answering {
  const { maxAgeSeconds = null, ...own } = checked('paid', shapes.paid, given);
  const freshness = { maxAgeSeconds, reason: maxAgeSeconds ? 'The operator’s limit' : 'The operator has set no limit' };
  const contract = paid({ freshness, evidence: null, freeSibling: null, ...withDefaults('paid', own) } as never);
  // Without columns, a caller who asks for CSV would pay for JSON.
  if (own.hasTable && !recordsOf(contract))
    throw new UsageError(`paid ${own.path}: hasTable needs a response with a z.array(z.object(…)), for its columns`);
  return contract as Answering;
}

/** A timestamp would count as a day of its own, and so make a thin answer chargeable. */
function checkedCoverageOf(days: Iterable<string>, asked: number): Coverage {
  const list = Symbol.iterator in Object(days) ? [...days] : undefined;
  if (!list?.every((one) => day.safeParse(one).success) || !Number.isInteger(asked)) {
    throw new UsageError("coverageOf takes a list of days, like ['2026-06-14'], and the number of days asked for");
  }
  return coverageOf(list, asked);
}

export function packApi(loadBuiltIn: (names: readonly string[]) => Promise<Domain[]>): object {
  return {
    // The definition is checked once it is returned, so a pack may leave this call out.
    defineDomain: (definition: DomainDefinition) => definition,
    dataset: (given: unknown) => dataset(tableOf(given)),
    historyDataset: (given: unknown) => historyDataset(tableOf(given)),
    source: sourceOf,
    free: (given: unknown) => free(withDefaults('free', checked('free', shapes.free, given)) as never),
    paid: paidOf,
    async datasetsOf(pack: string) {
      const { datasets = [] } = (await loadBuiltIn([pack])).find(({ name }) => name === pack) ?? {};
      return Object.fromEntries(datasets.map((one) => [one.name, one]));
    },
    sql,
    z,
    params: { ...params },
    noData,
    notFound,
    coverageOf: checkedCoverageOf,
    observedDays,
    withRanks,
    sanitize,
    sanitizeHtml,
  };
}
