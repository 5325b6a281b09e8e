import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { UsageError } from '../../schemas/errors.ts';
import { groupBy } from '../../schemas/values/collections.ts';
import type { Engine } from '../../snapshots/engine.ts';
import { quoteText } from '../../snapshots/sql.ts';
import { type Cells, cellName, MAX_ROW_BYTES, positionOf, positionsOf } from './cells.ts';
import { JsonRows, type Nesting } from './json-rows.ts';
import { typedNumber } from './number-sql.ts';
import { type Column, plainName } from './spec.ts';
import { assertDecoded, headOf } from './text-file.ts';

/** JSON cannot hold it unescaped. */
const SEPARATOR = '\u001f';

/** Writes one row a line, each after the number of the line that it started on. */
async function writeRows(file: string, nesting: Nesting, target: string): Promise<JsonRows> {
  const rows = new JsonRows(nesting);
  async function* numbered(pieces: AsyncIterable<string>): AsyncIterable<string> {
    for await (const piece of pieces) {
      let batch = '';
      for (const { line, text } of rows.read(piece)) {
        assertDecoded(text, line);
        if (text.includes(SEPARATOR)) throw new UsageError(`line ${line} is not valid JSON`);
        batch += `${line}${SEPARATOR}${text.replace(/[\r\n]/g, ' ')}\n`;
      }
      yield batch;
    }
    rows.end();
  }
  await pipeline(createReadStream(file, 'utf8'), numbered, createWriteStream(target));
  return rows;
}

async function findRows(file: string, isLines: boolean, target: string): Promise<void> {
  const head = (await headOf(file)).trimStart();
  const isList = head.startsWith('[');
  if (!isList && !isLines && !/^\{.*\}\s*\n\s*\{/.test(head)) {
    const { documents, lists } = await writeRows(file, '{[', target);
    if (documents === 1 && lists === 1) return;
    if (documents === 1 && lists > 1) {
      throw new UsageError('it holds several lists of objects. Use a script that prints the one with the rows');
    }
  }
  await writeRows(file, isList ? '[' : '', target);
}

/** Each key with its other spellings, such as `unitPrice` for `unit_price`. Two that one row has are different keys. */
async function spellingsOf(engine: Engine, rows: string, keys: readonly string[]): Promise<string[][]> {
  const groups = [...groupBy(keys, (key) => plainName(key) || key).values()];
  const alike = groups.filter((group) => group.length > 1).flat();
  if (alike.length === 0) return groups;
  const shapes = await engine.all<{ held: string[] }>(
    `SELECT DISTINCT list_intersect(json_keys(object), [${alike.map(quoteText)}]) AS held FROM ${rows}`,
  );
  const areApart = (group: string[]): boolean =>
    shapes.some(({ held }) => group.filter((key) => held.includes(key)).length > 1);
  return groups.flatMap((group) => (areApart(group) ? group.map((key) => [key]) : [group]));
}

/** A list of objects, an object with one such list, or one object a line. `text` is a file in UTF-8. */
export async function jsonCells(engine: Engine, text: string, isLines: boolean): Promise<Cells> {
  const file = `${text}.rows`;
  await findRows(text, isLines, file);
  const rows = `read_csv(${quoteText(file)}, auto_detect = false, header = false, delim = '${SEPARATOR}', quote = '', escape = '',
    max_line_size = ${4 * MAX_ROW_BYTES}, columns = {place: 'BIGINT', object: 'VARCHAR'})`;
  const [invalid] = await engine.all<{ place: number }>(
    `SELECT place FROM ${rows} WHERE NOT json_valid(object) LIMIT 1`,
  );
  if (invalid) throw new UsageError(`line ${invalid.place} starts a row that is not valid JSON`);
  const keys = await engine.all<{ key: string }>(`
    SELECT key FROM (SELECT place, unnest(keys) AS key, generate_subscripts(keys, 1) AS position
      FROM (SELECT min(place) AS place, json_keys(object) AS keys FROM ${rows} GROUP BY keys))
    GROUP BY key ORDER BY min((place, position)), key`);
  const spellings = await spellingsOf(
    engine,
    rows,
    keys.map(({ key }) => key),
  );
  const headers = spellings.map(([first]) => first as string);

  function textOf({ name, type, isOptional }: Column): string {
    // JSON leaves out what is empty.
    if (headers.length === 0 || (isOptional && positionsOf(name, headers).length === 0)) return `''`;
    const values = (spellings[positionOf(name, headers)] as string[]).map((key) => {
      const pointer = quoteText(`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`);
      const value = `json_extract_string(object, ${pointer})`;
      if (type !== 'number' && type !== 'integer') return value;
      return `CASE WHEN json_type(object, ${pointer}) = 'DOUBLE' THEN ${typedNumber(value)} ELSE ${value} END`;
    });
    return `coalesce(${values.join(', ')}, '')`;
  }
  return {
    headers,
    unit: 'line',
    presumesPoint: true,
    select: (columns) =>
      `(SELECT place, ${columns.map((column, index) => `${textOf(column)} AS ${cellName(index)}`).join(', ')} FROM ${rows})`,
  };
}
