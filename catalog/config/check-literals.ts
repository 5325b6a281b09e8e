// A text that is no value of the column beside it, as in day > '13.01.2026', fails only when a row meets it.
import type { DuckDBConnection } from '@duckdb/node-api';
import { quoteText } from '../../snapshots/sql.ts';
import { nodesOf, SqlMistake } from './parse-sql.ts';

const CHECKED_TYPES = /^(DATE|TIME|TIMESTAMP|INTERVAL|BOOLEAN|DOUBLE|INTEGER|BIGINT)$/;

interface PlanNode {
  expression_class?: string;
  try_cast?: boolean;
  return_type: { id: string };
  child: { value?: { value?: unknown } };
}

/** Throws a `SqlMistake` for the first text that cannot be converted as the query needs it. */
export async function checkLiterals(duckdb: DuckDBConnection, query: string): Promise<void> {
  const plan = await duckdb.runAndReadAll('SELECT json_serialize_plan($1::VARCHAR)', [query]);
  for (const node of nodesOf<PlanNode>(JSON.parse(String(plan.value(0, 0))))) {
    if (node.expression_class !== 'BOUND_CAST' || node.try_cast || !CHECKED_TYPES.test(node.return_type.id)) continue;
    const text = node.child.value?.value;
    if (typeof text !== 'string') continue;
    const type = node.return_type.id;
    if ((await duckdb.runAndReadAll(`SELECT TRY_CAST($1::VARCHAR AS ${type})`, [text])).value(0, 0) !== null) continue;
    const line = query.split('\n').findIndex((one) => one.includes(quoteText(text))) + 1;
    const advice = /DATE|STAMP/.test(type) ? '. Write a day as 2026-12-31' : '';
    throw new SqlMistake(`${quoteText(text)} cannot be read as ${type}${advice}`, line || undefined);
  }
}
