import type { z } from 'zod';
import type { ParseContext } from './source.ts';

function firstProblem({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join('.') || 'the value'}: ${issue?.message}`;
}

/** Checks a reply's outer shape, and throws the reason for quarantining it. */
export function parseReply<Value>(schema: z.ZodType<Value>, reply: unknown): Value {
  const result = schema.safeParse(reply);
  if (!result.success) throw new Error(`the reply has an unexpected shape (${firstProblem(result.error)})`);
  return result.data;
}

function frozen<Result extends { data?: unknown }>(result: Result): Result {
  Object.freeze(result.data);
  return result;
}

function checkedRow<Row>(
  schema: z.ZodType<Row>,
  row: unknown,
  name: string,
  id: string | undefined,
  context: ParseContext,
): Row | undefined {
  context.onRecord?.(schema, row);
  const result = context.memo?.of(schema, row, id, () => frozen(schema.safeParse(row))) ?? schema.safeParse(row);
  if (!result.success) context.setAside(name, firstProblem(result.error), row);
  return result.data;
}

/** One row; a bad one is set aside under `name`. */
export function parseRow<Row>(
  schema: z.ZodType<Row>,
  row: unknown,
  name: string,
  context: ParseContext,
): Row | undefined {
  return checkedRow(schema, row, name, name, context);
}

/** The good rows. If there are rows and none is good, the format has changed, and that throws. */
export function parseRows<Row>(schema: z.ZodType<Row>, rows: readonly unknown[], context: ParseContext): Row[] {
  const good = rows.flatMap((row, index) => {
    const parsed = checkedRow(schema, row, `row ${index + 1}`, undefined, context);
    return parsed === undefined ? [] : [parsed];
  });
  if (good.length === 0 && rows.length > 0) parseReply(schema, rows[0]);
  return good;
}

/** A list that has lost more than this share of its entries at once is taken to be broken. */
const MAX_LOST_SHARE = 0.5;

/** An `implausible` rule for a part of a table, such as one capture of many. The frame checks a whole table's rows. */
export function gutted(found: number, held: number, things: string, maxLostShare = MAX_LOST_SHARE): string | undefined {
  if (found === 0) return `it lists no ${things}`;
  return found < held * (1 - maxLostShare) ? `it lists ${found} ${things}, where ${held} are held` : undefined;
}
