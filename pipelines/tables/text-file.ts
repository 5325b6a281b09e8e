import { isAscii } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import iconv from 'iconv-lite';
import { FILE_PIECE_BYTES } from '../../platform/hash.ts';
import { encodingOf } from '../../platform/text/decode-text.ts';
import { UsageError } from '../../schemas/errors.ts';

/** The header must be within this many bytes of the start. */
const HEAD_BYTES = 256 * 1024;
const SAMPLE_BYTES = 32 * 1024;

/** A negative `start` counts from the end. */
export async function bytesAt(file: string, start: number, length: number): Promise<Buffer> {
  const handle = await open(file);
  try {
    const position = start < 0 ? Math.max(0, (await handle.stat()).size + start) : start;
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

export async function headOf(file: string): Promise<string> {
  return (await bytesAt(file, 0, HEAD_BYTES)).toString();
}

/** The first stretch that says anything about the encoding, which may be a million rows down. */
async function sampleOf(file: string): Promise<Buffer> {
  let start = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: FILE_PIECE_BYTES })) {
    if (!isAscii(chunk)) {
      const first = start + (chunk as Buffer).findIndex((byte) => byte > 0x7f);
      const sample = await bytesAt(file, first - (first % (SAMPLE_BYTES / 2)), SAMPLE_BYTES);
      // It must not end inside a character.
      return sample.length < SAMPLE_BYTES
        ? sample
        : sample.subarray(0, sample.findLastIndex((byte) => byte <= 0x7f) + 1);
    }
    start += chunk.length;
  }
  return Buffer.alloc(0);
}

/** The path of the file in UTF-8, which is what DuckDB reads. */
export async function asUtf8(file: string, declared: string | undefined): Promise<string> {
  const encoding = declared ?? encodingOf(await sampleOf(file));
  if (/^utf-?8$/i.test(encoding)) return file;
  const target = `${file}.utf8`;
  await pipeline(createReadStream(file), iconv.decodeStream(encoding), createWriteStream(target));
  return target;
}

export function assertDecoded(text: string, line: number): void {
  if (!text.includes('\ufffd')) return;
  throw new UsageError(
    `line ${line} has a character that cannot be read. Save the file as UTF-8, or add its encoding to the table in almanac.yaml, like "encoding: windows-1252"`,
  );
}
