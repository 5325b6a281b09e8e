// Finds the rows that kept a table from loading, and says what to do about them.
import { clip } from '../../platform/text/sanitize.ts';
import type { Engine } from '../../snapshots/engine.ts';
import { quoteName } from '../../snapshots/sql.ts';
import type { Cells } from './cells.ts';
import type { ColumnType } from './spec.ts';
import { isEmptySql, type Reading, typedRows, valueSql } from './value-sql.ts';

const MAX_SHOWN_LENGTH = 60;
const IN_YAML = 'to the table in almanac.yaml';
const EXPECTED: Record<ColumnType, string> = {
  text: 'text',
  integer:
    'a whole number of at most 15 digits. Correct it, or declare the column as number, or as text to keep every digit',
  number: 'a number. Correct it, without a unit or a currency, or declare the column as text',
  boolean: 'true or false. Correct it, or declare the column as text',
  date: 'a date like 2026-12-31. Correct it, or declare the column as timestamp or text',
  timestamp: 'a time like 2026-12-31T23:59:00Z. Correct it, or declare the column as text',
};

/** Days since 1900 or 1904, as a sheet saves a date that has lost its format. These are the years 1982 to 2064. */
export const SERIAL_DATE = /^\s*[3-5]\d{4}([.,]\d+)?\s*$/;

/** A cell as it would be read under each convention. */
interface Alternatives {
  isEmpty: boolean;
  point: unknown;
  comma: unknown;
  dayFirst: unknown;
  monthFirst: unknown;
  inUtc: unknown;
}

async function alternativesOf(engine: Engine, reading: Reading, text: string): Promise<Alternatives> {
  const under = (change: Partial<Reading>): string => valueSql({ ...reading, ...change });
  const [found] = await engine.all<Alternatives>(
    `SELECT ${isEmptySql(reading)} AS isEmpty, ${under({ decimal: 'point' })} AS point, ${under({ decimal: 'comma' })} AS comma,
      ${under({ dates: 'day-first', takesShortYears: true })} AS dayFirst,
      ${under({ dates: 'month-first', takesShortYears: true })} AS monthFirst, ${under({ timezone: undefined })} AS inUtc
    FROM (SELECT $1 AS ${reading.cell})`,
    [text],
  );
  return found as Alternatives;
}

/** Why a cell cannot be read. `isUnclear` means that a declaration would settle it. */
export async function explainCell(
  engine: Engine,
  reading: Reading,
  text: string,
): Promise<{ cause: string; isUnclear: boolean }> {
  const { name, type, decimal, dates, timezone } = reading;
  const { isEmpty, point, comma, dayFirst, monthFirst, inUtc } = await alternativesOf(engine, reading, text);
  const shown = `${name} is "${clip(text.replace(/(?<=\.\d+)e0$/, ''), MAX_SHOWN_LENGTH)}"`;
  const wrong = (cause: string) => ({ cause, isUnclear: false });
  const choices = (readings: Record<string, unknown>): string =>
    Object.entries(readings)
      .flatMap(([declaration, value]) => (value === null ? [] : `"${declaration}" (to read it as ${value})`))
      .join(' or ');

  if (isEmpty) {
    return wrong(
      `${text.trim() ? shown : `${name} is empty`}, but needs a value. Fill it in, or declare "${name}: ${type}?" in almanac.yaml`,
    );
  }
  if (point !== null || comma !== null) {
    const options = choices({ 'decimal: point': point, 'decimal: comma': comma });
    if (decimal)
      return wrong(
        `${shown}, which is not ${type === 'integer' ? 'a whole number' : 'a number'} with a decimal ${decimal}. Correct it, or set ${options} for the table in almanac.yaml`,
      );
    return {
      cause: `${shown}, where the mark could set off decimals or thousands. Add ${options} ${IN_YAML}`,
      isUnclear: true,
    };
  }
  if (timezone && inUtc !== null)
    return wrong(
      `${shown}, which ${timezone} skips or has twice as its clocks change. Write it with its offset, like +01:00`,
    );
  if (dayFirst !== null || monthFirst !== null) {
    const options = choices({ 'dates: day-first': dayFirst, 'dates: month-first': monthFirst });
    if (dates && reading.takesShortYears)
      return wrong(`${shown}, which is not ${dates}. Correct it, or set ${options} for the table in almanac.yaml`);
    const doubt = /\d{4}/.test(text) ? 'could be day-first or month-first' : 'has a year of two digits';
    return { cause: `${shown}, which ${doubt}. Add ${options} ${IN_YAML}`, isUnclear: true };
  }
  if (['date', 'timestamp'].includes(type) && SERIAL_DATE.test(text)) {
    const cause = `${shown}, which looks like a spreadsheet’s number for a date. Format the column as dates, and save the sheet again`;
    return { cause: `${cause}. If it is a plain number, declare the column as one in almanac.yaml`, isUnclear: true };
  }
  return wrong(`${shown}, which is not ${EXPECTED[type]}`);
}

/** A relation of `place`, the cells, and each value, or null, as `value_N`. */
function lenientRows(rows: string, readings: readonly Reading[]): string {
  const renamed = readings.map((reading, index) => ({ ...reading, name: `value_${index}` }));
  return typedRows(rows, renamed, { also: ['place', ...readings.map(({ cell }) => cell)], otherwise: 'NULL' });
}

export interface BadCell {
  place: number;
  /** Among the readings. */
  index: number;
  text: string;
}

export async function firstBadCell(
  engine: Engine,
  rows: string,
  readings: readonly Reading[],
): Promise<BadCell | undefined> {
  const cases = readings.map((reading, index) => {
    const isAllowed = reading.isOptional ? isEmptySql(reading) : 'false';
    return `WHEN value_${index} IS NULL AND NOT ${isAllowed} THEN {index: ${index}, text: ${reading.cell}}`;
  });
  const [found] = await engine.all<BadCell>(`
    SELECT place, bad.* FROM (SELECT place, CASE ${cases.join(' ')} END AS bad FROM ${lenientRows(rows, readings)})
    WHERE bad IS NOT NULL LIMIT 1`);
  return found;
}

/** `repeated` is a table with a key that several rows have. */
export async function explainDuplicate(
  engine: Engine,
  cells: Cells,
  keyReadings: readonly Reading[],
  { rows, repeated }: { rows: string; repeated: string },
): Promise<string> {
  const isSame = keyReadings
    .map(({ name }, index) => `found.value_${index} = repeated.${quoteName(name)}`)
    .join(' AND ');
  const [first, second] = await engine.all<{ place: number; texts: string[] }>(`
    SELECT place, [${keyReadings.map(({ cell }) => cell).join(', ')}] AS texts
    FROM ${lenientRows(rows, keyReadings)} found SEMI JOIN ${repeated} repeated ON ${isSame} ORDER BY place LIMIT 2`);
  const key = keyReadings
    .map(({ name }, index) => `${name} "${clip(second?.texts[index] ?? '', MAX_SHOWN_LENGTH)}"`)
    .join(', ');
  return `${cells.unit} ${second?.place} has the same key as ${cells.unit} ${first?.place}: ${key}. Remove one of them, or add a column to the key in almanac.yaml`;
}
