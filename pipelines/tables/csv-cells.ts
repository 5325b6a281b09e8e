// DuckDB reads a tidy CSV file as it is. Any other is first written again, with each row's line.
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { FILE_PIECE_BYTES } from '../../platform/hash.ts';
import { UsageError } from '../../schemas/errors.ts';
import { quoteText } from '../../snapshots/sql.ts';
import { type Cells, cellName, MAX_ROW_BYTES, positionOf } from './cells.ts';
import { DIALECT, findLayout, type Layout } from './csv-layout.ts';
import type { Column } from './spec.ts';
import { assertDecoded, headOf } from './text-file.ts';
import { BAD_CELL } from './value-sql.ts';

const LINE_BREAKS = /\r\n|\n|\r/g;

/** An empty cell is '', and null is left to mean that the row has no such cell. */
function readCsv(file: string, fields: string[], options: string): string {
  const columns = fields.map((field) => `${field}: 'VARCHAR'`).join(', ');
  return `read_csv(${quoteText(file)}, auto_detect = false, quote = '"', escape = '"', nullstr = '\u0001', strict_mode = true,
    max_line_size = ${2 * MAX_ROW_BYTES}, buffer_size = ${4 * MAX_ROW_BYTES}, columns = {${columns}}, ${options})`;
}

/** The rows that are not empty. DuckDB would pass over one extra empty cell, which a shifted row ends in: `spare` catches it. */
function quickRows(file: string, fields: string[], separator: string, head: string): string {
  // It cannot pad rows in parallel where a cell has several lines.
  const isParallel = head
    .split('\n')
    .slice(0, -1)
    .every((line) => line.split('"').length % 2 === 1);
  const options = `header = true, delim = ${quoteText(separator)}, null_padding = true, parallel = ${isParallel}`;
  return `${readCsv(file, [...fields, 'spare'], options)} WHERE CASE
    WHEN spare IS NOT NULL OR ${fields.at(-1)} IS NULL THEN error('${BAD_CELL}')
    ${fields.map((field) => `WHEN ${field} <> '' THEN true`).join(' ')} ELSE false END`;
}

/** Trimming is slow, so it is tried only where needed. DuckDB takes a quote after spaces for text: that needs tidying. */
const unpadded = (field: string): string => `CASE
    WHEN ${field} >= '!' AND NOT suffix(${field}, ' ') AND NOT suffix(${field}, '\t') OR ${field} = '' THEN ${field}
    WHEN prefix(ltrim(${field}), '"') THEN error('${BAD_CELL}')
    ELSE coalesce(trim(${field}, ' \t'), error('${BAD_CELL}')) END`;

async function writeTidy(file: string, { separator, headers, line: firstLine }: Layout, target: string): Promise<void> {
  const named = headers.findLastIndex(Boolean) + 1;
  let nextLine = firstLine;
  let usualLength: number | undefined;

  function tidyRow(record: string[]): string {
    const line = nextLine;
    nextLine += 1 + (record.join().match(LINE_BREAKS)?.length ?? 0);
    const cells = record.map((cell) => cell.replace(/^[ \t]+|[ \t]+$/g, ''));
    const isComment = cells.length < named && cells[0]?.startsWith('# ');
    if (line === firstLine || isComment || cells.every((cell) => cell.trim() === '')) return '';
    // Every row may end in a spare separator, but one row alone that does has had its cells shifted.
    usualLength ??= cells.length;
    const isLong =
      cells.length > headers.length && (cells.length !== usualLength || cells.slice(headers.length).some(Boolean));
    if (isLong || cells.length < named) {
      const cause = isLong ? `Put a value that holds "${separator}" in quotes` : 'Is the file cut short?';
      throw new UsageError(
        `line ${line} has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}, but the header has ${named}. ${cause}`,
      );
    }
    const row = `${line},${headers.map((_, index) => `"${(cells[index] ?? '').replaceAll('"', '""')}"`).join()}\n`;
    assertDecoded(row, line);
    return row;
  }

  async function* batches(rows: AsyncIterable<string[]>): AsyncIterable<string> {
    let batch = '';
    for await (const [row] of rows) {
      batch += row;
      if (batch.length < FILE_PIECE_BYTES) continue;
      yield batch;
      batch = '';
    }
    yield batch;
  }

  const options = { ...DIALECT, bom: true, delimiter: separator, max_record_size: MAX_ROW_BYTES };
  const parser = parse({ ...options, on_record: (record: string[]) => [tidyRow(record)] });
  await pipeline(createReadStream(file), parser, batches, createWriteStream(target)).catch((error) => {
    if (!(error instanceof CsvError)) throw error;
    const isLong = error.code === 'CSV_MAX_RECORD_SIZE';
    const cause = isLong ? `is longer than ${MAX_ROW_BYTES / 1e6} MB, or has a quote` : 'has a quote';
    throw new UsageError(`line ${nextLine} ${cause} that is never closed. Is the file cut short?`);
  });
}

/** `text` is a file in UTF-8. Further files are made beside it. */
export async function csvCells(text: string, names?: readonly string[]): Promise<Cells> {
  const head = await headOf(text);
  const layout = findLayout(head, names);
  const { separator, headers, offset } = layout;
  const file = offset === 0 ? text : `${text}.table`;
  if (offset > 0) await pipeline(createReadStream(text, { start: offset }), createWriteStream(file));
  const fields = headers.map((_, position) => `field_${position}`);
  const listOf = (columns: readonly Column[], textOf: (field: string, column: Column) => string): string =>
    columns
      .map((column, index) => `${textOf(`field_${positionOf(column.name, headers)}`, column)} AS ${cellName(index)}`)
      .join(', ');
  const shared = { headers, unit: 'line', presumesPoint: separator === ',' } as const;

  return {
    ...shared,
    select: (columns) => `(
      SELECT NULL AS place, ${listOf(columns, (field, { type }) => (type === 'text' ? unpadded(field) : field))}
      FROM ${quickRows(file, fields, separator, head)})`,
    async tidied() {
      const tidy = `${text}.tidy`;
      await writeTidy(file, layout, tidy);
      const rows = readCsv(tidy, ['line', ...fields], String.raw`header = false, delim = ',', new_line = '\n'`);
      return {
        ...shared,
        select: (columns) =>
          `(SELECT line::BIGINT AS place, ${listOf(columns, (field) => `coalesce(${field}, '')`)} FROM ${rows})`,
      };
    },
  };
}
