// A series as CSV or Arrow. Its columns come from the contract, so they are the same whatever the rows hold.
import { toCsv } from '../platform/text/csv.ts';
import type { PaidContract } from '../schemas/contract.ts';
import { jsonSchemaOf } from '../schemas/describe-params.ts';

export interface TableFile {
  bytes: Buffer;
  contentType: string;
}

interface JsonSchema {
  type?: string | string[];
  format?: string;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
}

type Row = Record<string, unknown>;

function withoutNull(schema: JsonSchema): JsonSchema {
  const options = (schema.anyOf ?? [schema.type ?? []].flat().map((type) => ({ ...schema, type }))).filter(
    ({ type }) => type !== 'null',
  );
  return options.length === 1 ? (options[0] as JsonSchema) : {};
}

/** The first list of records in an answer. */
function findTable(
  schema: JsonSchema,
  path: string[] = [],
): { path: string[]; columns: [string, JsonSchema][] } | undefined {
  const { items, properties = {} } = withoutNull(schema);
  // Where rows come in several kinds, the first kind that has a column gives its type.
  const fields = (items?.anyOf ?? items?.oneOf ?? [items]).flatMap((kind) => Object.entries(kind?.properties ?? {}));
  const columns = fields.filter(([name], index) => fields.findIndex(([other]) => other === name) === index);
  if (columns.length > 0) return { path, columns };
  return Object.entries(properties)
    .map(([name, member]) => findTable(member, [...path, name]))
    .find(Boolean);
}

export const recordsOf = ({ response }: PaidContract): ReturnType<typeof findTable> =>
  findTable(jsonSchemaOf(response));

const isInt64 = (value: unknown): boolean => BigInt.asIntN(64, BigInt(value as number)) === BigInt(value as number);

/** A column of numbers that are text where JSON cannot hold them stays numeric if Arrow can hold them all. */
function arrowTypeOf(schema: JsonSchema, values: () => unknown[]): JsonSchema['type'] {
  const types = (schema.anyOf ?? [])
    .flatMap((option) => option.anyOf ?? option)
    .flatMap(({ type }) => (type === 'null' ? [] : (type ?? 'any')));
  if (types.join() === 'integer,string')
    return values().every((value) => /^-?\d+$/.test(String(value)) && isInt64(value)) ? 'integer' : 'string';
  if (types.join() === 'number,string')
    return values().every((value) => typeof value === 'number') ? 'number' : 'string';
  return withoutNull(schema).type;
}

/** `date` or `date-time` for a column that holds only days, or only days and times. */
function timeFormatOf(schema: JsonSchema): string | undefined {
  const formats = (schema.anyOf ?? [schema]).filter(({ type }) => type !== 'null').map(({ format }) => format);
  if (formats.length === 0 || !formats.every((format) => format === 'date' || format === 'date-time')) return undefined;
  return formats.includes('date-time') ? 'date-time' : 'date';
}

/** `Date.parse` keeps only milliseconds. */
const microsOf = (time: string): bigint =>
  BigInt(Date.parse(time)) * 1000n + BigInt((/\.\d{3}(\d{1,3})/.exec(time)?.[1] ?? '').padEnd(3, '0'));

async function toArrow(columns: [string, JsonSchema][], rows: Row[], context: object): Promise<Buffer> {
  const arrow = await import('apache-arrow');
  const { Bool, DateDay, Float64, Int64, Table, TimestampMicrosecond, Utf8, tableToIPC, vectorFromArray } = arrow;
  const vectors = columns.map(([name, schema]) => {
    const values = (convert: (value: never) => unknown): unknown[] =>
      rows.map((row) => (row[name] === null || row[name] === undefined ? null : convert(row[name] as never)));
    const format = timeFormatOf(schema);
    if (format === 'date') return [name, vectorFromArray(values(Date.parse), new DateDay())];
    if (format) {
      const { data } = vectorFromArray(values(microsOf), new Int64());
      return [name, new arrow.Vector(data.map((part) => part.clone(new TimestampMicrosecond('UTC'))))];
    }
    const type = arrowTypeOf(schema, () => rows.flatMap((row) => row[name] ?? []));
    if (type === 'integer') return [name, vectorFromArray(values(BigInt), new Int64())];
    if (type === 'number') return [name, vectorFromArray(values(Number), new Float64())];
    if (type === 'boolean') return [name, vectorFromArray(values(Boolean), new Bool())];
    return [name, vectorFromArray(values(type === 'string' ? String : JSON.stringify), new Utf8())];
  });
  const table = new Table(Object.fromEntries(vectors));
  table.schema.metadata.set('almanac', JSON.stringify(context));
  return Buffer.from(tableToIPC(table, 'stream'));
}

export async function tableFile(
  contract: PaidContract,
  body: Row,
  format: 'csv' | 'arrow',
): Promise<TableFile | undefined> {
  const table = recordsOf(contract);
  const rows = table?.path.reduce<unknown>((value, name) => (value as Row | undefined)?.[name], body);
  if (!table || !Array.isArray(rows)) return undefined;
  if (format === 'csv') {
    return {
      bytes: Buffer.from(
        toCsv(
          table.columns.map(([name]) => name),
          rows,
        ),
      ),
      contentType: 'text/csv; charset=utf-8',
    };
  }
  const context = { ...body, [table.path[0] as string]: undefined };
  return { bytes: await toArrow(table.columns, rows, context), contentType: 'application/vnd.apache.arrow.stream' };
}
