// Gives each column the narrowest type that reads all of its values, and text where that would take a guess.
import type { Engine } from '../../snapshots/engine.ts';
import { quoteText } from '../../snapshots/sql.ts';
import { type Cells, cellName } from './cells.ts';
import { evidenceIn, readingsOf } from './conventions.ts';
import { explainCell, firstBadCell, SERIAL_DATE } from './explain.ts';
import { type Column, type ColumnType, DATE_ORDERS, type Declarations } from './spec.ts';
import { isEmptySql, type Reading, valueSql } from './value-sql.ts';

/** Digits that are a name: as a number they would lose a zero, a plus, their last digits or the E of 12E3. */
const CODE = String.raw`^\s*(-?0\d|\+\d[\d ]{6}|(-?\d{16,}|\d+E\d+)\s*$)`;
/** More digits than any double is printed with. */
const TOO_PRECISE = String.raw`^[^eE]*[1-9](?:[^\deE]?\d){16,}[^\deE]?[1-9]`;
const CODE_HEADER = /(^|[^a-z])(zip|zipcode|postcode|postal|plz|phone|isbn|ean|sku|version)($|[^a-z])/i;
const DATE_HEADER = /(^|_)(date|day|datum|fecha|time|timestamp)$|^date_|_(at|on)$/i;
/** Read as booleans where they are declared so, but they could as well be grades or codes. */
const NOT_ONLY_BOOLEAN = String.raw`(?i)^\s*(.|on|off|si|non|(?-i:NO))\s*$`;

export interface Inferred extends Reading {
  /** The type that it would have, and why it needs a declaration first. */
  unclear?: { type: ColumnType; cause: string };
  /** Why it is text, though most of its values are of another type. */
  oddValue?: { type: ColumnType; text: string };
  /** A value that loses digits as a number. */
  rounded?: string;
}

export interface Sample {
  engine: Engine;
  cells: Cells;
  /** A table of the cells. */
  table: string;
}

async function hasRow({ engine, table }: Sample, condition: string): Promise<boolean> {
  return (await engine.all(`SELECT 1 FROM ${table} WHERE ${condition} LIMIT 1`)).length > 0;
}

const contains = (cell: string, pattern: string): string => `regexp_matches(${cell}, ${quoteText(pattern)})`;

/** The type that fits under some convention. Whole numbers are told from others later. */
async function roughType(sample: Sample, name: string, cell: string): Promise<ColumnType> {
  const has = (pattern: string): Promise<boolean> => hasRow(sample, contains(cell, pattern));
  async function fits(type: ColumnType, conventions: Partial<Reading>[]): Promise<boolean> {
    for (const convention of conventions) {
      const reading = { name, cell, type, isOptional: true, ...convention };
      if (!(await firstBadCell(sample.engine, sample.table, [reading]))) return true;
    }
    return false;
  }
  if (CODE_HEADER.test(name) || !(await hasRow(sample, `NOT ${isEmptySql({ cell, type: 'number' })}`))) return 'text';
  if (DATE_HEADER.test(name)) {
    const isOther = `NOT ${isEmptySql({ cell, type: 'date' })} AND NOT ${contains(cell, SERIAL_DATE.source)}`;
    // Reading it as a date then names the cause.
    if (!(await hasRow(sample, isOther))) return 'date';
  }
  if (await fits('number', [{ decimal: 'point' }, { decimal: 'comma' }])) return (await has(CODE)) ? 'text' : 'number';
  if (await fits('boolean', [{}]))
    return (await has('(?i)true|false|yes')) || !(await has(NOT_ONLY_BOOLEAN)) ? 'boolean' : 'text';
  const type = (await has(':')) ? 'timestamp' : 'date';
  return (await fits(
    type,
    DATE_ORDERS.map((dates) => ({ dates, takesShortYears: true })),
  ))
    ? type
    : 'text';
}

async function oddValueIn({ engine, table }: Sample, reading: Reading): Promise<Inferred['oddValue']> {
  for (const type of ['number', 'date'] as const) {
    const [found] = await engine.all<{ text: string | null }>(`
      SELECT first(cell) FILTER (value IS NULL) AS text
      FROM (SELECT ${reading.cell} AS cell, ${valueSql({ ...reading, type })} AS value FROM ${table} WHERE NOT ${isEmptySql({ ...reading, type })})
      HAVING count(value) > count(*) / 2`);
    if (found?.text) return { type, text: found.text };
  }
  return undefined;
}

async function narrowed(sample: Sample, reading: Inferred): Promise<Inferred> {
  const { cell, type, decimal } = reading;
  const oddValue = type === 'text' ? await oddValueIn(sample, reading) : undefined;
  const marks = { point: '.', comma: ',', either: '.,' }[decimal ?? 'either'];
  const isWhole =
    type === 'number' && !(await hasRow(sample, contains(cell, String.raw`[${marks}]|\d[eE]|(\d\D?){16}`)));
  const [precise] = await sample.engine.all<{ text: string }>(
    `SELECT ${cell} AS text FROM ${sample.table} WHERE ${type === 'number' && contains(cell, TOO_PRECISE)} LIMIT 1`,
  );
  return {
    ...reading,
    rounded: precise?.text.replace(/e0$/, ''),
    type: isWhole ? 'integer' : type,
    isOptional: await hasRow(sample, isEmptySql(reading)),
    oddValue,
  };
}

export async function inferColumns(
  sample: Sample,
  names: readonly string[],
  declared: Declarations,
): Promise<Inferred[]> {
  const { engine, cells, table } = sample;
  const columns: (Column & Pick<Inferred, 'unclear'>)[] = [];
  for (const [index, name] of names.entries()) {
    columns.push({ name, type: await roughType(sample, name, cellName(index)), isOptional: true });
  }
  // A column that becomes text no longer vouches for the others' conventions, so look again each time.
  for (;;) {
    const readings = readingsOf(columns, await evidenceIn(engine, table, columns), declared, cells);
    const bad = await firstBadCell(engine, table, readings);
    if (!bad) return Promise.all(readings.map((reading) => narrowed(sample, reading)));
    const reading = readings[bad.index] as Reading;
    const { cause, isUnclear } = await explainCell(engine, reading, bad.text);
    const unclear = isUnclear ? { type: reading.type, cause } : undefined;
    columns[bad.index] = { name: reading.name, type: 'text', isOptional: true, unclear };
  }
}
