// One entry under `tables:` in almanac.yaml. Each message continues the name of the field that it is about.
import { Cron } from 'croner';
import iconv from 'iconv-lite';
import { z } from 'zod';
import type { Checks } from '../../schemas/dataset.ts';
import { REMOVED } from '../../snapshots/relation.ts';

export const COLUMN_TYPES = ['text', 'integer', 'number', 'boolean', 'date', 'timestamp'] as const;
export const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet'] as const;
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export const MAX_COLUMNS = 200;

export type ColumnType = (typeof COLUMN_TYPES)[number];
export type Format = (typeof FORMATS)[number];
export type DecimalMark = 'point' | 'comma';
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface Column {
  name: string;
  type: ColumnType;
  isOptional: boolean;
}

function isCron(pattern: string): boolean {
  try {
    return !pattern.includes(':') && new Cron(pattern, { utcOffset: 0 }).nextRun() !== null;
  } catch {
    return false;
  }
}

function isTimeZone(timeZone: string): boolean {
  // Abbreviations are known too, but BST is then Bangladesh, and EST has no summer time.
  if (!/^utc$|\//i.test(timeZone)) return false;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const text = (error: string): z.ZodString => z.string({ error }).trim().min(1, { error });
const TYPE_HINT = `must be one of ${COLUMN_TYPES.join(', ')}, with a ? after it if the value may be empty`;
const KEY_HINT = 'must list the columns that tell rows apart, like [city, day]';
const SCHEDULE_HINT = "must be a cron expression in quotes, like '0 * * * *', or start";
const ENCODING_HINT = 'must name an encoding, like windows-1252';
const ZONE_HINT = 'must name a time zone, like UTC or Europe/Oslo, and not an abbreviation';

const SHARE_HINT = 'must be a share from 0 to 1, like 0.1';
const share = z.number({ error: SHARE_HINT }).min(0, { error: SHARE_HINT }).max(1, { error: SHARE_HINT }).optional();
const bound = z.number({ error: 'must be a number' }).optional();
const flag = z.boolean({ error: 'must be true or false' }).optional();
const checks = z.strictObject({
  min_rows: z.int({ error: 'must be a whole number' }).optional(),
  max_lost_share: share,
  grows: flag,
  columns: z
    .record(
      z.string(),
      z.strictObject({ min: bound, max: bound, max_null_share: share, max_fall: share, varies: flag }),
    )
    .optional(),
});

const fields = z.strictObject({
  from: text('must be the path or URL of the data, like ./weather.csv'),
  columns: z.record(
    z.string(),
    z
      .string({ error: TYPE_HINT })
      .trim()
      .toLowerCase()
      .regex(new RegExp(`^(${COLUMN_TYPES.join('|')})\\??$`), { error: TYPE_HINT }),
    { error: 'must give each column its type, like { city: text, day: date }' },
  ),
  key: z.preprocess(
    (given) => (typeof given === 'string' ? given.split(',') : given),
    z.array(text(KEY_HINT), { error: KEY_HINT }),
  ),
  schedule: text(SCHEDULE_HINT)
    .refine((given) => given === 'start' || isCron(given), { error: SCHEDULE_HINT })
    .default('0 * * * *'),
  license: text('must be text, like CC0-1.0').default('unspecified'),
  open: z.boolean({ error: 'must be true or false' }).default(false),
  checks: checks.nullish(),
  format: z.enum(FORMATS, { error: `must be one of ${FORMATS.join(', ')}` }).optional(),
  decimal: z.enum(['point', 'comma'], { error: 'must be point (1,234.5) or comma (1.234,5)' }).optional(),
  dates: z.enum(DATE_ORDERS, { error: 'must be day-first (31/12/2026) or month-first (12/31/2026)' }).optional(),
  timezone: text(ZONE_HINT).refine(isTimeZone, { error: ZONE_HINT }).optional(),
  encoding: text(ENCODING_HINT)
    .refine((name) => Boolean(iconv.encodingExists(name)), { error: ENCODING_HINT })
    .optional(),
});

export type TableSpec = z.output<typeof fields>;

/** What a file may need said about how it is written. */
export const declarationsSchema = fields.pick({
  from: true,
  format: true,
  decimal: true,
  dates: true,
  timezone: true,
  encoding: true,
});
export type Declarations = z.output<typeof declarationsSchema>;

export function columnsOf({ columns }: Pick<TableSpec, 'columns'>): Column[] {
  return Object.entries(columns).map(([name, given]) => ({
    name,
    type: given.replace('?', '') as ColumnType,
    isOptional: given.endsWith('?'),
  }));
}

export function checksOf({ checks }: Pick<TableSpec, 'checks'>): Checks | undefined {
  if (!checks) return undefined;
  const columns = Object.entries(checks.columns ?? {}).map(([name, { max_null_share, max_fall, ...rest }]) => [
    name,
    { ...rest, maxNullShare: max_null_share, maxFall: max_fall },
  ]);
  const { min_rows: minRows, max_lost_share: maxLostShare, grows } = checks;
  return { minRows, maxLostShare, grows, columns: Object.fromEntries(columns) };
}

/** What a header and a column's name must share to match: case, spaces and punctuation do not count. */
export function plainName(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '');
}

function* problemsOf(spec: TableSpec): Iterable<{ path: (string | number)[]; message: string }> {
  const columns = columnsOf(spec);
  if (columns.length === 0 || columns.length > MAX_COLUMNS) {
    yield { path: ['columns'], message: `must list between 1 and ${MAX_COLUMNS} columns` };
  }
  for (const { name } of columns) {
    const path = ['columns', name];
    const first = columns.find((other) => other.name.toLowerCase() === name.toLowerCase());
    if (name.toLowerCase() === REMOVED) yield { path, message: 'is a name that Almanac keeps for itself' };
    if (name.trim() === '') yield { path, message: 'must have a name' };
    if (first?.name !== name) yield { path, message: `is the same name as ${first?.name} in SQL` };
  }
  for (const [name, { min, max, max_fall }] of Object.entries(spec.checks?.columns ?? {})) {
    const path = ['checks', 'columns', name];
    const type = columns.find((one) => one.name === name)?.type;
    if (!type) yield { path, message: `is not one of ${Object.keys(spec.columns).join(', ')}` };
    else if ((min ?? max ?? max_fall) !== undefined && type !== 'integer' && type !== 'number') {
      yield { path, message: `is of type ${type}, and min, max and max_fall are for numbers` };
    }
    if (min !== undefined && max !== undefined && min > max) yield { path, message: 'has a min above its max' };
  }
  for (const [index, name] of spec.key.entries()) {
    const path = ['key', index];
    const column = columns.find((one) => one.name === name);
    if (!column) yield { path, message: `names ${name}, which is not one of ${Object.keys(spec.columns).join(', ')}` };
    if (column?.isOptional) yield { path, message: `names ${name}, which may be empty: remove the ? from its type` };
    if (spec.key.indexOf(name) !== index) yield { path, message: `names ${name} twice` };
  }
}

export const tableSchema = fields.superRefine((spec, context) => {
  for (const problem of problemsOf(spec)) context.addIssue({ code: 'custom', ...problem });
});

export const MAX_FILE_BYTES = 2 * 1024 ** 3;
export const TOO_LARGE = 'it is larger than 2 GB, the limit for a table';
