// Tells a file's format, and opens it in a DuckDB of its own.
import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { link } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import PQueue from 'p-queue';
import type { Store } from '../../platform/store/store.ts';
import { UsageError } from '../../schemas/errors.ts';
import { Engine } from '../../snapshots/engine.ts';
import type { Cells } from './cells.ts';
import { csvCells } from './csv-cells.ts';
import { endOf, type FileEnd } from './file-end.ts';
import { jsonCells } from './json-cells.ts';
import { parquetCells } from './parquet-cells.ts';
import { type Declarations, FORMATS, type Format, MAX_FILE_BYTES, TOO_LARGE } from './spec.ts';
import { asUtf8, bytesAt, headOf } from './text-file.ts';

/** Enough to sort five million rows at once. Beyond it, DuckDB spills to disk. */
const MEMORY_LIMIT_MB = 640;
const MAGIC = { gzip: '1f8b', parquet: '50415231', zip: '504b0304', oldExcel: 'd0cf11e0' };
/** One at a time, or their memory would add up. */
const readers = new PQueue({ concurrency: 1 });

export interface OpenFile {
  engine: Engine;
  cells: Cells;
  /** Only for CSV: the other formats show by their syntax that they are whole. */
  end?: FileEnd;
}

const magicOf = async (file: string): Promise<string> => (await bytesAt(file, 0, 4)).toString('hex');

async function* limited(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_FILE_BYTES) throw new UsageError(TOO_LARGE);
    yield chunk;
  }
}

async function unpack(file: string, target: string): Promise<void> {
  if (!(await magicOf(file)).startsWith(MAGIC.gzip)) return link(file, target);
  await pipeline(createReadStream(file), createGunzip(), limited, createWriteStream(target)).catch((error) => {
    throw String(error.code).startsWith('Z_') ? new UsageError('it is not a whole gzip file. Is it cut short?') : error;
  });
}

function formatByName(from: string): Format | undefined {
  const extension = /\.(\w+)(\.gz|\.[mc]?js)?([?#].*)?$/i.exec(from)?.[1]?.toLowerCase();
  return extension === 'ndjson' ? 'jsonl' : FORMATS.find((format) => format === extension);
}

async function openIn(engine: Engine, given: string, declared: Declarations, names?: string[]): Promise<OpenFile> {
  const file = join(engine.directory, 'file');
  await unpack(given, file);
  const magic = await magicOf(file);
  const named = declared.format ?? formatByName(declared.from);
  if (magic === MAGIC.zip || magic === MAGIC.oldExcel)
    throw new UsageError('it is a workbook or a zip file. Save the sheet as CSV');
  if (magic === MAGIC.parquet || named === 'parquet') return { engine, cells: await parquetCells(engine, file) };

  const text = await asUtf8(file, declared.encoding);
  const head = (await headOf(text)).trimStart();
  if (head === '') throw new UsageError('it is empty');
  if (/^<(!doctype|html|\?xml)/i.test(head)) throw new UsageError('it is an HTML or XML page, not a table');
  if (named ? named.startsWith('json') : /^(\{|\[\s*[{\]])/.test(head)) {
    return { engine, cells: await jsonCells(engine, text, named === 'jsonl') };
  }
  return { engine, cells: await csvCells(text, names), end: await endOf(text) };
}

/**
 * Runs `use` on a file in `scratch`. Its DuckDB is apart from the pipelines', so a large table takes none of their
 * memory. With `names`, the header is the line that has them.
 */
export function withOpenFile<Result>(
  {
    file,
    scratch,
    store,
    declared,
    names,
  }: { file: string; scratch: string; store: Store; declared: Declarations; names?: string[] },
  use: (opened: OpenFile) => Promise<Result>,
): Promise<Result> {
  return readers.add(async () => {
    const engine = await Engine.open({ store, directory: join(scratch, randomUUID()), memoryLimitMb: MEMORY_LIMIT_MB });
    try {
      return await use(await openIn(engine, file, declared, names));
    } finally {
      await engine.close();
    }
  });
}
