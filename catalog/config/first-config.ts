// The almanac.yaml that `init` writes for one file.
import { stringify } from 'yaml';
import { type Description, snakeCase } from '../../pipelines/tables/describe-file.ts';
import type { Inferred } from '../../pipelines/tables/infer-columns.ts';
import type { Declarations } from '../../pipelines/tables/spec.ts';
import { clip } from '../../platform/text/sanitize.ts';
import { UsageError } from '../../schemas/errors.ts';
import { quoteName } from '../../snapshots/sql.ts';
import type { Catalog } from '../catalog.ts';

/** The free file shows only the start of a larger table. */
const SHOWN_ROWS = 1000;
const MAX_NAME_LENGTH = 50;
/** Paths that the gate keeps for itself. */
const RESERVED = ['premium', 'preview', 'payment', 'receipt', 'watches'];

export const EXAMPLE_CSV = `city,day,celsius
Oslo,2026-06-13,17.5
Oslo,2026-06-14,19
Lisbon,2026-06-13,26.1
Lisbon,2026-06-14,27.4
`;

/** YAML on one line. It would spread text with a line break over several, which JSON does not. */
function flow(value: string | object): string {
  const text = stringify(value, { lineWidth: 0, collectionStyle: 'flow' }).trim();
  return text.includes('\n') ? JSON.stringify(value) : text;
}

/** The file's own name, unless that would not do in SQL or in a path, or is taken. */
function tableName(from: string, { datasets, listing }: Catalog, keywords: readonly string[]): string {
  const file = from.split(/[?#]/)[0]?.split('/').findLast(Boolean) ?? '';
  const name = snakeCase(file.replace(/(\.(csv|tsv|txt|jsonl?|ndjson|parquet|gz|[mc]?js))+$/i, ''))
    .normalize('NFKD')
    .replace(/\W/g, '')
    .slice(0, MAX_NAME_LENGTH);
  const paths = listing.contracts.map(({ path }) => path.split('/')[2]);
  const taken = [...RESERVED, ...keywords, ...datasets.map((dataset) => dataset.name), ...listing.jobs, ...paths];
  return /^[a-z]/.test(name) && !taken.includes(name) ? name : `my_${name || 'table'}`;
}

function columnLine({ name, type, isOptional, oddValue, rounded }: Inferred): string {
  const shown = (text: string): string => JSON.stringify(clip(text, MAX_NAME_LENGTH));
  const remark = oddValue
    ? ` # Most are ${oddValue.type}s, but not ${shown(oddValue.text)}. Check that row.`
    : rounded && ` # Rounds ${shown(rounded)}. Declare it as text to keep every digit.`;
  return `${flow(name)}: ${type}${isOptional ? '?' : ''}${remark ?? ''}`;
}

function paidEndpoint(
  table: string,
  { key, columns, example }: Description,
  inSql: (name: string) => string,
): string[] {
  const column = columns.find(({ name }) => name === key[0]);
  const value = column && example?.[column.name];
  if (!column || !value) return [];
  const parameter = /^(?!format$)[a-z][a-z0-9_]*$/.test(column.name) ? column.name : 'key';
  const query = `SELECT * FROM ${table} WHERE ${inSql(column.name)} = $${parameter} ORDER BY ${key.map(inSql).join(', ')}`;
  return [
    `/api/premium/${table}/{${parameter}}:`,
    `  summary: ${flow(`The rows of one ${column.name}`)}`,
    '  credits: 1',
    `  params: ${flow({ [parameter]: column.type })}`,
    `  example: ${flow({ [parameter]: column.type === 'timestamp' ? `${value.replace(' ', 'T')}Z` : value })}`,
    `  sql: ${flow(query)}`,
  ];
}

export function firstConfig(declared: Declarations, description: Description, catalog: Catalog): string {
  const { columns, key, rows, keywords } = description;
  const unclear = columns.find((column) => column.unclear)?.unclear;
  if (unclear) throw new UsageError(unclear.cause);

  const table = tableName(declared.from, catalog, keywords);
  const inSql = (name: string): string =>
    /^[a-z_][a-z0-9_]*$/.test(name) && !keywords.includes(name) ? name : quoteName(name);
  const { from, ...given } = declared;
  const conventions = {
    ...given,
    decimal: given.decimal ?? description.decimal,
    dates: given.dates ?? description.dates,
  };
  const order = key.length > 0 ? key.map(inSql).join(', ') : 'ALL';
  const paid = paidEndpoint(table, description, inSql);
  return [
    'domains: [] # Built-in packs to serve as well, such as [models, status]',
    'tables:',
    `  ${table}:`,
    `    from: ${flow(from)}`,
    '    columns:',
    ...columns.map((column) => `      ${columnLine(column)}`),
    `    key: ${flow(key)}${key.length > 0 ? '' : ' # No columns tell the rows apart'}`,
    ...Object.entries(conventions).flatMap(([name, value]) => (value ? `    ${name}: ${flow(value)}` : [])),
    'endpoints:',
    `  /api/${table}: # Free, and public`,
    `    summary: ${rows > SHOWN_ROWS ? `The first ${SHOWN_ROWS} rows` : 'The rows'} of ${table}`,
    `    sql: ${flow(`SELECT * FROM ${table} ORDER BY ${order}${rows > SHOWN_ROWS ? ` LIMIT ${SHOWN_ROWS}` : ''}`)}`,
    ...(paid.length > 0
      ? ['  # To sell a query, remove the "# " from the lines below.', ...paid.map((line) => `  # ${line}`)]
      : []),
    '',
  ].join('\n');
}
