// One request and its reply: no queue, retry or redirect.
import { createWriteStream } from 'node:fs';
import { PassThrough, type Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { type Dispatcher, request as send } from 'undici';
import { messageOf } from '../../schemas/errors.ts';
import { HttpError, type HttpReply, type HttpRequest } from './http.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;

function decoderFor(encoding: string | undefined, status: number): Transform {
  if (status === 204 || status === 304) return new PassThrough();
  if (encoding === 'gzip' || encoding === 'deflate') return createUnzip();
  return encoding === 'br' ? createBrotliDecompress() : new PassThrough();
}

export async function exchange(target: string, request: HttpRequest, dispatcher: Dispatcher): Promise<HttpReply> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES, saveTo } = request;
  const { host } = new URL(request.url);
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = request.signal ? AbortSignal.any([deadline, request.signal]) : deadline;

  let size = 0;
  async function* limited(source: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) throw new RangeError('over the limit');
      yield chunk;
    }
  }

  const started = performance.now();
  const elapsedMs = (): number => Math.ceil(performance.now() - started);
  try {
    const reply = await send(target, {
      method: request.method ?? 'GET',
      headers: { 'accept-encoding': 'gzip, br', ...request.headers },
      body: request.body,
      dispatcher,
      signal,
    });
    const firstByteMs = elapsedMs();
    const headers = Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, String(value)]));
    const chunks: Buffer[] = [];
    const collect = async (source: AsyncIterable<Buffer>): Promise<void> => {
      for await (const chunk of source) chunks.push(chunk);
    };
    const decoder = decoderFor(headers['content-encoding'], reply.statusCode);
    if (request.ignoresBody) await reply.body.dump();
    else if (saveTo) await pipeline(reply.body, decoder, limited, createWriteStream(saveTo));
    else await pipeline(reply.body, decoder, limited, collect);
    const timing = { firstByteMs, totalMs: elapsedMs() };
    return { url: request.url, status: reply.statusCode, headers, body: Buffer.concat(chunks), timing };
  } catch (error) {
    if (error instanceof HttpError) throw error;
    // By the count, because a pipeline may report the abort that our error caused instead of the error.
    if (size > maxBytes) throw new HttpError('too_large', `${host} sent more than ${maxBytes} bytes`);
    if (signal.aborted) throw new HttpError('timeout', `${host} did not answer within ${timeoutMs} ms`);
    throw new HttpError('network', `${host} could not be reached: ${messageOf(error)}`);
  }
}
