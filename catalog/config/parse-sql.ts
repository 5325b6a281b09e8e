// What a query names, from DuckDB's own parser: a pattern could not tell `$city` from the same in a string.
import type { DuckDBConnection } from '@duckdb/node-api';

export class SqlMistake extends Error {
  override name = 'SqlMistake';
  /** Of the query, from 1. */
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

interface Named {
  name: string;
  line: number;
}

interface Comparison {
  column: string;
  parameter: string;
}

export interface ParsedSql {
  /** Without a closing semicolon. */
  text: string;
  /** In the order of the text. */
  parameters: (Named & { start: number; end: number })[];
  /** Its functions and columns. */
  words: string[];
  /** Without those that a WITH of its own names. `getTableNames` finds none at all in a join with USING. */
  tables: Named[];
  tableFunctions: Named[];
  /** For each `column = $parameter`. */
  comparisons: Comparison[];
  /** Those that every row used of a table must meet. */
  lookups: (Comparison & { table: string })[];
}

interface TreeNode {
  class?: string;
  type?: unknown;
  query_location?: number;
  identifier?: string;
  function_name?: string;
  schema_name?: string;
  table_name?: string;
  cte_map?: { map: { key: string }[] };
  column_names?: string[];
  function?: TreeNode;
  left?: TreeNode;
  right?: TreeNode;
  children?: TreeNode[];
  from_table?: TreeNode;
  where_clause?: TreeNode | null;
  sample?: unknown;
  alias?: string;
  column_name_alias?: string[];
}

interface Tree {
  error: boolean;
  error_type?: string;
  error_message?: string;
  position?: string;
  statements?: unknown[];
}

const DOLLAR_WORD = /\$[\p{L}\d_]+(?![\p{L}\d_$])/gu;

async function treeOf(duckdb: DuckDBConnection, text: string): Promise<Tree> {
  const result = await duckdb.runAndReadAll('SELECT json_serialize_sql($1::VARCHAR)', [text]);
  return JSON.parse(String(result.value(0, 0)));
}

export function nodesOf<Node = TreeNode>(value: unknown): Node[] {
  if (value === null || typeof value !== 'object') return [];
  return [value as Node, ...Object.values(value).flatMap(nodesOf<Node>)];
}

const lineAt = (text: string, index: number): number => text.slice(0, index).split('\n').length;

async function singleSelect(duckdb: DuckDBConnection, text: string): Promise<TreeNode[]> {
  const { error_type, error_message, position, statements } = await treeOf(duckdb, text);
  if (error_type === 'parser') throw new SqlMistake(String(error_message), lineAt(text, Number(position ?? 0)));
  if (statements?.length === 1) return nodesOf(statements);
  const advice = /\bpivot\b/i.test(text) ? '. A PIVOT must list its columns with IN (…)' : '';
  throw new SqlMistake(`must be a single SELECT${advice}`);
}

const nameOf = (node: TreeNode | undefined): string =>
  (node?.identifier ?? node?.function_name ?? node?.table_name ?? node?.column_names?.at(-1) ?? '').toLowerCase();

/** The tree does not say where a parameter stands, so each `$word` is numbered by its place and the text parsed again. */
async function parametersOf(duckdb: DuckDBConnection, text: string): Promise<ParsedSql['parameters']> {
  const marked = nodesOf(
    await treeOf(
      duckdb,
      text.replace(DOLLAR_WORD, (_word, start: number) => `$at_${start}`),
    ),
  );
  const marks = marked.filter((node) => node.class === 'PARAMETER').map(nameOf);
  if (marks.some((mark) => !mark.startsWith('at_'))) throw new SqlMistake('write a parameter as $name, not as ?');
  return [...text.matchAll(DOLLAR_WORD)]
    .filter(({ index }) => marks.includes(`at_${index}`))
    .map(({ 0: word, index }) => ({
      name: word.slice(1).toLowerCase(),
      start: index,
      end: index + word.length,
      line: lineAt(text, index),
    }));
}

/** The longest start of the text that can stand in brackets. Other semicolons may be in strings and comments. */
async function withoutClosingSemicolon(duckdb: DuckDBConnection, text: string): Promise<string> {
  for (let end = text.length; end > 0; end = text.lastIndexOf(';', end - 1)) {
    if (!(await treeOf(duckdb, `FROM (${text.slice(0, end)}\n)`)).error) return text.slice(0, end);
  }
  throw new SqlMistake('must be a single SELECT');
}

function comparisonIn({ type, left, right }: TreeNode): Comparison[] {
  const [column, parameter] = ['COLUMN_REF', 'PARAMETER'].map((kind) =>
    [left, right].find((side) => side?.class === kind),
  );
  return type === 'COMPARE_EQUAL' && column && parameter
    ? [{ column: nameOf(column), parameter: nameOf(parameter) }]
    : [];
}

/** Only in `FROM table WHERE column = $parameter AND …`, where the column can be no other table's. */
function lookupsIn({ from_table: table, where_clause: where, sample }: TreeNode): ParsedSql['lookups'] {
  if (table?.type !== 'BASE_TABLE' || !where || sample || table.sample || table.column_name_alias?.length) return [];
  const isOwn = (side: TreeNode | undefined): boolean =>
    (side?.column_names ?? [])
      .slice(0, -1)
      .every((owner) => owner.toLowerCase() === (table.alias?.toLowerCase() || nameOf(table)));
  return (where.type === 'CONJUNCTION_AND' ? (where.children ?? []) : [where])
    .filter(({ left, right }) => isOwn(left) && isOwn(right))
    .flatMap(comparisonIn)
    .map((comparison) => ({ ...comparison, table: nameOf(table) }));
}

export async function parseSql(duckdb: DuckDBConnection, written: string): Promise<ParsedSql> {
  const nodes = await singleSelect(duckdb, written);
  if (nodes.some(({ type }) => type === 'SHOW_REF')) throw new SqlMistake('must be a single SELECT');
  const text = await withoutClosingSemicolon(duckdb, written);
  /** The parser counts bytes. */
  const lineOf = ({ query_location }: TreeNode): number =>
    Buffer.from(text).subarray(0, query_location).toString().split('\n').length;
  const ownNames = nodes.flatMap(({ cte_map }) => cte_map?.map ?? []).map(({ key }) => key.toLowerCase());
  const ofType = (wanted: string): TreeNode[] => nodes.filter(({ type }) => type === wanted);
  return {
    text,
    parameters: await parametersOf(duckdb, text),
    words: [...ofType('FUNCTION'), ...ofType('COLUMN_REF')].map(nameOf),
    tables: ofType('BASE_TABLE')
      .map((node) => ({ name: (node.schema_name ? `${node.schema_name}.` : '') + nameOf(node), line: lineOf(node) }))
      .filter(({ name }) => !ownNames.includes(name)),
    tableFunctions: ofType('TABLE_FUNCTION').map((node) => ({ name: nameOf(node.function), line: lineOf(node) })),
    comparisons: nodes.flatMap(comparisonIn),
    lookups: ofType('SELECT_NODE')
      .flatMap(lookupsIn)
      .filter(({ table }) => ofType('BASE_TABLE').filter((node) => nameOf(node) === table).length === 1),
  };
}
