import PQueue from 'p-queue';
import { sha256 } from '../platform/hash.ts';
import { withLease } from '../platform/store/lease.ts';
import type { Stores } from '../platform/store/open-stores.ts';
import { getJson } from '../platform/store/store.ts';
import { messageOf } from '../schemas/errors.ts';
import { hasExtension } from '../schemas/object-key.ts';
import { canonicalJson } from '../schemas/protocol/canonical-json.ts';
import type { BoundDocument } from './document.ts';
import { OPEN_INDEX, openDataStamp, publishOpenData } from './open-data.ts';
import {
  doubtContent,
  type FileIndex,
  publishDocument,
  removeEdited,
  removeFiles,
  type Uploader,
} from './publish-document.ts';
import { type Rendering, stampOf } from './render.ts';

const INDEX_FORMAT = 1;
const LEASE_KEY = 'published/lease.json';
const OPEN_DATA = `/${OPEN_INDEX.key}`;
const FILES_AT_ONCE = 8;
/** These stand for an endpoint's stamp while its files are being replaced: all of them, or all but past days. */
const FORCED = 'forced';
const UNFINISHED = 'unfinished';
/** And this when some could not be, though its index says truly which were. */
const FAILED = 'failed';

interface Destination {
  stores: Stores;
  /** Also write each `.json` file under its bare URL path. */
  bareCopies?: boolean;
}

export interface PublishOptions extends Destination {
  documents: readonly BoundDocument[];
  /** Render and upload everything, past days too: after a rebuild or a rollback. */
  force?: boolean;
}

export interface PublishReport {
  uploaded: number;
  deleted: number;
  failures: string[];
}

interface Stamps {
  folder: string;
  stampsKey: string;
  /** By endpoint: what its files were last made from. */
  before: Record<string, string>;
}

interface Plan extends Stamps {
  wanted(document: BoundDocument): string;
  outdated: BoundDocument[];
  /** Paths that were published and are no longer in the catalog. */
  removed: string[];
  isOpenDataDue: boolean;
}

/** Endpoints with variants go first: a list of files must never be published before the files. */
function inPublishingOrder(documents: readonly BoundDocument[]): BoundDocument[] {
  return [...documents.filter(({ variants }) => variants), ...documents.filter(({ variants }) => !variants)];
}

async function readStamps({ stores, bareCopies = false }: Destination): Promise<Stamps> {
  // One index for each destination, so a new bucket starts empty.
  const folder = `published/v${INDEX_FORMAT}/${sha256(`${stores.public.location} ${bareCopies}`).slice(0, 12)}`;
  const stampsKey = `${folder}/stamps.json`;
  return { folder, stampsKey, before: ((await getJson(stores.private, stampsKey)) ?? {}) as Record<string, string> };
}

/** In real time, by the store's clock. Undefined if nothing was ever published there. */
export async function lastPublishedAt(destination: Destination): Promise<Date | undefined> {
  const { folder, stampsKey } = await readStamps(destination);
  return (await destination.stores.private.list(`${folder}/`)).find(({ key }) => key === stampsKey)?.modifiedAt;
}

/** The paths whose last publication failed. */
export async function failedEndpoints(destination: Destination): Promise<string[]> {
  const { before } = await readStamps(destination);
  return Object.keys(before).filter((path) => before[path] === FAILED);
}

/** The endpoints whose files may differ from the release, by the private record of what was published. */
async function planFor(rendering: Rendering, options: PublishOptions): Promise<Plan> {
  const { documents, force } = options;
  const { folder, stampsKey, before } = await readStamps(options);
  const siteStamp = sha256(JSON.stringify(rendering.site) + rendering.listing.revision).slice(0, 8);
  const wanted = ({ contract }: BoundDocument): string => `${siteStamp}:${stampOf(contract, rendering)}`;
  const outdated = inPublishingOrder(documents).filter((one) => force || before[one.contract.path] !== wanted(one));
  const { contracts, openTables } = rendering.listing;
  const paths = new Set([
    OPEN_DATA,
    ...[...contracts, ...documents.map(({ contract }) => contract)].map(({ path }) => path),
  ]);
  const removed = Object.keys(before).filter((path) => !paths.has(path));
  const isOpenDataDue =
    openTables.length > 0 ? force === true || before[OPEN_DATA] !== openDataStamp(rendering) : OPEN_DATA in before;
  return { folder, stampsKey, before, wanted, outdated, removed, isOpenDataDue };
}

/** Makes the public store show the newest release. Only documents and open tables come here, so nothing private can. */
export async function publish(newest: () => Promise<Rendering>, options: PublishOptions): Promise<PublishReport> {
  const { outdated, removed, isOpenDataDue } = await planFor(await newest(), options);
  if (outdated.length + removed.length === 0 && !isOpenDataDue) return { uploaded: 0, deleted: 0, failures: [] };
  // Two publishers at once could leave the older one's file under the newer one's record.
  return withLease(options.stores.private, LEASE_KEY, async () => upload(await newest(), options));
}

async function upload(rendering: Rendering, options: PublishOptions): Promise<PublishReport> {
  const { stores, bareCopies = false, force = false } = options;
  const { folder, stampsKey, before, wanted, outdated, removed, isOpenDataDue } = await planFor(rendering, options);
  const report: PublishReport = { uploaded: 0, deleted: 0, failures: [] };
  const stamps = { ...before };
  for (const { contract } of outdated) {
    stamps[contract.path] = force || before[contract.path] === FORCED ? FORCED : UNFINISHED;
  }
  for (const path of [...removed, ...(isOpenDataDue ? [OPEN_DATA] : [])]) stamps[path] = UNFINISHED;
  await stores.private.put(stampsKey, JSON.stringify(stamps));
  const queue = new PQueue({ concurrency: FILES_AT_ONCE });
  const indexKeyOf = (path: string): string => `${folder}/${sha256(path).slice(0, 12)}.json`;
  let refusal: Error | undefined;

  function uploaderFor(path: string): Uploader {
    const spellings = (key: string): string[] =>
      bareCopies && !hasExtension(path) && key.endsWith('.json') ? [key, key.slice(0, -'.json'.length)] : [key];
    return {
      queue,
      async put(key, { text, contentType, cacheControl }) {
        for (const spelling of spellings(key)) {
          if (refusal) throw refusal;
          await stores.public.put(spelling, text, { contentType, cacheControl }).catch((error) => {
            refusal ??= new Error(`${spelling} could not be uploaded: ${messageOf(error)}`);
            throw refusal;
          });
        }
        report.uploaded++;
      },
      async delete(keys) {
        await stores.public.delete(keys.flatMap(spellings));
        report.deleted += keys.length;
      },
      saveIndex: (files) => stores.private.put(indexKeyOf(path), JSON.stringify(files)),
    };
  }

  // First, since an endpoint that replaces one may have files of the same names.
  for (const path of removed) {
    const files = ((await getJson(stores.private, indexKeyOf(path))) ?? {}) as FileIndex;
    await removeFiles(files, uploaderFor(path));
    await stores.private.put(indexKeyOf(path), JSON.stringify(files));
    delete stamps[path];
  }
  if (removed.length > 0) await stores.private.put(stampsKey, JSON.stringify(stamps));

  for (const document of outdated) {
    const { path } = document.contract;
    const indexKey = indexKeyOf(path);
    const stored = ((await getJson(stores.private, indexKey)) ?? {}) as FileIndex;
    const files = { ...stored };
    for (const [key, { immutable }] of Object.entries(stored)) {
      // A killed run may have replaced files without saying so.
      if (stamps[path] === FORCED || (before[path] === UNFINISHED && !immutable)) doubtContent(files, key);
    }
    try {
      await publishDocument(document, rendering, files, uploaderFor(path));
      stamps[path] = wanted(document);
    } catch (error) {
      report.failures.push(`${path}: ${messageOf(error)}`);
      stamps[path] = FAILED;
      // A store that refuses this is asked again at the next publication.
      await removeEdited(document, files, uploaderFor(path)).catch(() => undefined);
    }
    if (canonicalJson(files) !== canonicalJson(stored)) await stores.private.put(indexKey, JSON.stringify(files));
    // A store that refuses one file is not asked to take the lists that name it.
    if (refusal) break;
  }

  if (isOpenDataDue) {
    try {
      const { uploaded, deleted } = await publishOpenData(rendering, stores, {
        recordKey: indexKeyOf(OPEN_DATA),
        force,
      });
      report.uploaded += uploaded;
      report.deleted += deleted;
      if (rendering.listing.openTables.length > 0) stamps[OPEN_DATA] = openDataStamp(rendering);
      else delete stamps[OPEN_DATA];
    } catch (error) {
      report.failures.push(`${OPEN_DATA}: ${messageOf(error)}`);
      stamps[OPEN_DATA] = FAILED;
    }
  }
  await stores.private.put(stampsKey, JSON.stringify(stamps));
  return report;
}
