// Every reply is kept as it came, so datasets can be rebuilt and a parser fix repairs history.
import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { constants, createBrotliCompress, createBrotliDecompress, createGunzip, gzip } from 'node:zlib';
import { FILE_PIECE_BYTES, sha256, sha256OfFile } from '../platform/hash.ts';
import { getJson, type Store } from '../platform/store/store.ts';
import { UsageError } from '../schemas/errors.ts';
import { Capture, type CaptureFacts } from './capture.ts';

/** In format 1, every body is gzipped. */
const ROUND_FORMAT = 2;
/** For a body that came as a file. It packs as tightly as gzip's quickest level, in half the time. */
const QUICK_BROTLI = { chunkSize: FILE_PIECE_BYTES, params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };
/** A backfill packs a gigabyte, and gzip's default level takes three times as long. */
const PAST_LEVEL = 2;
const ROUND_PREFIX = 'captures/rounds/';
/** Retention passes these by. */
const PAST_PREFIX = 'captures/past/';

/** The captures of one run of one source. */
export interface Round {
  source: string;
  at: string;
  captures: Capture[];
  /** Why fetching stopped early, if it did. */
  error?: string;
  /** The operator has overruled the source's plausibility checks. */
  accepted?: boolean;
  /** A backfill made it from a commit. */
  isPast?: boolean;
  /** Where it is archived. */
  key?: string;
  /** Set if it is loaded while it is archived. The load commits only once this has resolved. */
  saving?: Promise<void>;
}

interface StoredRound extends Omit<Round, 'captures' | 'key' | 'saving'> {
  format: number;
  captures: (CaptureFacts & { hash: string })[];
}

/** A body is under one of these. */
export function bodyKeys(hash: string): { gzip: string; brotli: string } {
  const stem = `captures/bodies/${hash.slice(0, 2)}/${hash}`;
  return { gzip: `${stem}.gz`, brotli: `${stem}.br` };
}

export interface ListedRound {
  key: string;
  source: string;
  at: string;
}

async function listUnder(store: Store, prefix: string): Promise<ListedRound[]> {
  return (await store.list(prefix)).flatMap(({ key }) => {
    const [, day, hours, minutes, rest, source] = /([\d-]+)\/(\d\d)(\d\d)([\d.]+Z)_(.+)_\w+\.json$/.exec(key) ?? [];
    return source ? [{ key, source, at: `${day}T${hours}:${minutes}:${rest}` }] : [];
  });
}

/** The live rounds, oldest first; with a `date`, only that day's. */
export function listRounds(store: Store, date?: string): Promise<ListedRound[]> {
  return listUnder(store, date ? `${ROUND_PREFIX}${date}/` : ROUND_PREFIX);
}

/** The last backfilled round of each source and day, oldest first. */
export async function listPastRounds(store: Store, sources?: readonly string[]): Promise<ListedRound[]> {
  const own = (await listUnder(store, PAST_PREFIX)).filter(({ source }) => sources?.includes(source) ?? true);
  const last = new Set(new Map(own.map((round) => [`${round.source} ${round.at.slice(0, 10)}`, round])).values());
  return own.filter((round) => last.has(round));
}

export class Archive {
  readonly #store: Store;
  readonly scratch: string;

  constructor(store: Store, scratch: string) {
    this.#store = store;
    this.scratch = scratch;
  }

  async #saveBody(capture: Capture, level?: number): Promise<string> {
    const { body } = capture;
    const hash = capture.knownHash ?? (Buffer.isBuffer(body) ? sha256(body) : await sha256OfFile(body.path));
    const keys = bodyKeys(hash);
    if (await this.#store.has(keys.gzip)) return hash;
    if (Buffer.isBuffer(body)) {
      await this.#store.put(keys.gzip, await promisify(gzip)(body, { level }));
      return hash;
    }
    if (await this.#store.has(keys.brotli)) return hash;
    const packed = join(this.scratch, randomUUID());
    try {
      const pieces = createReadStream(body.path, { highWaterMark: FILE_PIECE_BYTES });
      await pipeline(pieces, createBrotliCompress(QUICK_BROTLI), createWriteStream(packed));
      await this.#store.upload(keys.brotli, packed);
      return hash;
    } finally {
      await rm(packed, { force: true });
    }
  }

  /** Stores the bodies, then the record that lists them, and sets `round.key`. */
  async save(round: Round): Promise<void> {
    const captures: StoredRound['captures'] = [];
    for (const capture of round.captures) {
      capture.hash ??= await this.#saveBody(capture, round.isPast ? PAST_LEVEL : undefined);
      const { url, at, status, headers, error, note, hash } = capture;
      captures.push({ url, at, status, headers, error, note, hash });
    }
    const { source, at, error, accepted } = round;
    const record = JSON.stringify({ format: ROUND_FORMAT, source, at, error, accepted, captures });
    // Keys sort by time, which is the order that a rebuild needs.
    const time = at.slice(11).replaceAll(':', '');
    round.key ??= `${round.isPast ? PAST_PREFIX : ROUND_PREFIX}${at.slice(0, 10)}/${time}_${source}_${sha256(record).slice(0, 8)}.json`;
    await this.#store.put(round.key, record);
  }

  async restore(facts: CaptureFacts, hash: string): Promise<Capture> {
    const path = join(this.scratch, randomUUID());
    const packed = `${path}.packed`;
    const keys = bodyKeys(hash);
    const isBrotli = await this.#store.has(keys.brotli);
    const key = isBrotli ? keys.brotli : keys.gzip;
    try {
      await this.#store.download(key, packed);
      await pipeline(
        createReadStream(packed),
        (isBrotli ? createBrotliDecompress : createGunzip)(),
        createWriteStream(path),
      );
      // Brotli has no checksum.
      if (isBrotli && (await sha256OfFile(path)) !== hash) throw new UsageError(`${key} is damaged`);
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    } finally {
      await rm(packed, { force: true });
    }
    const capture = new Capture(facts, { path }, this.scratch);
    capture.hash = hash;
    capture.scratchFiles.push(path);
    return capture;
  }

  /** A round without its bodies. */
  async describe(key: string): Promise<StoredRound> {
    const stored = (await getJson(this.#store, key)) as StoredRound | undefined;
    if (!stored || !(stored.format <= ROUND_FORMAT))
      throw new UsageError(`${key} is missing, or needs a newer Almanac`);
    return stored;
  }

  async read(key: string): Promise<Round> {
    const stored = await this.describe(key);
    const captures: Capture[] = [];
    const isPast = key.startsWith(PAST_PREFIX);
    for (const facts of stored.captures) {
      // These are small and many, and a capture unpacks its own body.
      const packed = isPast && (await this.#store.get(bodyKeys(facts.hash).gzip));
      captures.push(packed ? new Capture(facts, packed, this.scratch) : await this.restore(facts, facts.hash));
    }
    const { source, at, error, accepted } = stored;
    return { source, at, error, accepted, captures, key, isPast };
  }
}
