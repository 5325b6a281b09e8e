// The types that a SQL endpoint's parameters can have.
import { z } from 'zod';
import { decimal, flag, integer, text } from '../../schemas/params.ts';

/** A `Date` keeps only milliseconds, and a table has microseconds. */
function inUtc(time: string): string {
  const finer = /\.\d{3}(\d{1,3})/.exec(time)?.[1] ?? '';
  return new Date(time).toJSON()?.replace('Z', `${finer}Z`) ?? time;
}

/** Any year, since a table may go back further than the packs do. */
const date = z.preprocess(
  (given) => (typeof given === 'string' ? given.trim() : given),
  z.iso.date({ error: 'must be a date, YYYY-MM-DD' }),
);
const timestamp = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], { error: 'must be a time like 2026-06-14T12:00:00Z' })
  .overwrite(inUtc);

const TYPES = {
  text: { sqlType: 'VARCHAR', schema: text() },
  integer: { sqlType: 'BIGINT', schema: integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER) },
  number: { sqlType: 'DOUBLE', schema: decimal(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER) },
  boolean: { sqlType: 'BOOLEAN', schema: flag() },
  date: { sqlType: 'DATE', schema: date },
  timestamp: { sqlType: 'TIMESTAMP', schema: timestamp },
};

export interface ParamType {
  sqlType: string;
  schema: z.ZodType;
  isOptional: boolean;
  description?: string;
}

const NAMES = Object.keys(TYPES);
const error = `must be one of ${NAMES.join(', ')}, with a ? after it if it may be left out`;

const typeName = z
  .string({ error })
  .toLowerCase()
  .regex(new RegExp(`^(${NAMES.join('|')})\\??$`), { error })
  .transform((written): ParamType => {
    const { sqlType, schema } = TYPES[written.replace('?', '') as keyof typeof TYPES];
    const isOptional = written.endsWith('?');
    return { sqlType, schema: isOptional ? schema.optional() : schema, isOptional };
  });

/** A type alone, or `{ type, description }`. */
export const paramType = z
  .preprocess(
    (given) => (typeof given === 'object' && given !== null && !Array.isArray(given) ? given : { type: given }),
    z.strictObject({ type: typeName, description: z.string().trim().min(1, { error: 'is empty' }).optional() }),
  )
  .transform(({ type, description }): ParamType => ({ ...type, description }));
