import type PQueue from 'p-queue';
import { sha256 } from '../platform/hash.ts';
import { datasetsOf } from '../schemas/contract.ts';
import { ApiError } from '../schemas/errors.ts';
import { objectKey } from '../schemas/object-key.ts';
import { parseParams } from '../schemas/parse-params.ts';
import type { BoundDocument, Variant } from './document.ts';
import { missingData } from './envelope.ts';
import { contextFor, IMMUTABLE, type Rendered, type Rendering, render, stampOf } from './render.ts';

/** What the public store holds of one endpoint, by key. */
export type FileIndex = Record<string, { hash: string; immutable?: boolean; version?: string; revision?: string }>;

/** The file may exist, and is uploaded again or deleted. */
export function doubtContent(files: FileIndex, key: string): void {
  files[key] = { hash: '', revision: files[key]?.revision };
}

export interface Uploader {
  queue: PQueue;
  put(key: string, rendered: Rendered): Promise<void>;
  delete(keys: string[]): Promise<void>;
  saveIndex(files: FileIndex): Promise<void>;
}

async function variantsOf(document: BoundDocument, rendering: Rendering): Promise<Variant[]> {
  const context = contextFor(document, rendering);
  return (!missingData(document.contract, context.data) && (await document.variants?.(context))) || [];
}

/** A row with the key `latest` must not replace the file of an endpoint of that name. */
function keysOfOthers({ contract }: BoundDocument, { listing }: Rendering): Set<string> {
  const others = listing.contracts.filter(({ path }) => path !== contract.path);
  return new Set(others.map(({ path }) => `${path.slice(1)}.json`));
}

async function isVariantWithData(document: BoundDocument, key: string, rendering: Rendering): Promise<boolean> {
  const { contract } = document;
  const variant = (await variantsOf(document, rendering)).find(({ params }) => objectKey(contract, params) === key);
  if (!variant || keysOfOthers(document, rendering).has(key)) return false;
  return (await render(document, parseParams(contract.params, variant.params), rendering)).hasData;
}

/** The catalog is made for every release, and must not run again each endpoint whose data has not changed. */
const withFile = new WeakMap<BoundDocument, string>();

/** The file that a publication of this release gives these parameters, if any. */
export async function publishedKey(
  document: BoundDocument,
  params: Record<string, unknown>,
  rendering: Rendering,
): Promise<string | undefined> {
  const key = objectKey(document.contract, params);
  if (!key || key === objectKey(document.contract, {})) return key;
  const stamp = `${key} ${stampOf(document.contract, contextFor(document, rendering))}`;
  // An endpoint that fails has no file either, and its own publication reports why.
  if (withFile.get(document) !== stamp && !(await isVariantWithData(document, key, rendering).catch(() => false)))
    return undefined;
  withFile.set(document, stamp);
  return key;
}

/** Brings one endpoint's files up to date, and `files` with them, so that it is true after a failure too. */
export async function publishDocument(
  document: BoundDocument,
  rendering: Rendering,
  files: FileIndex,
  uploader: Uploader,
): Promise<void> {
  const { contract } = document;
  const wanted = new Set<string>();
  const revision = (contract.revision ?? '') + rendering.data.revisionOf(datasetsOf(contract));
  const taken = keysOfOthers(document, rendering);
  const variants = await variantsOf(document, rendering);
  let announced: Promise<void> | undefined;

  /** Before the first new file goes up, or one that a killed run left could never be taken down. */
  function announceNewFiles(): Promise<void> {
    const possible = { ...files };
    for (const { params } of [...variants, { params: {} }]) {
      const key = objectKey(contract, params);
      if (key && !taken.has(key)) possible[key] ??= { hash: '' };
    }
    return uploader.saveIndex(possible);
  }

  async function publishFile({ params, immutable, version: own }: Variant, isDefault: boolean): Promise<void> {
    const key = objectKey(contract, params);
    if (!key || (!isDefault && taken.has(key))) return;
    const version = own === undefined ? own : revision + own;
    const known = files[key];
    const isFinal = known?.immutable || (!immutable && version !== undefined);
    if (isFinal && known?.version === version) {
      wanted.add(key);
      return;
    }
    let rendered: Rendered;
    try {
      rendered = await render(document, parseParams(contract.params, params), rendering);
    } catch (error) {
      // There is no such answer, so there is no file; the gate gives the error.
      if (error instanceof ApiError && error.status < 500) return;
      throw error;
    }
    if (!rendered.hasData && !isDefault) return;
    if (immutable) rendered.cacheControl = IMMUTABLE;
    // Thousands of variants are not uploaded again just to say that they were confirmed later.
    const hash = sha256(rendered.cacheControl + (isDefault ? rendered.text : rendered.substance)).slice(0, 16);
    if (!known) {
      announced ??= announceNewFiles();
      await announced;
    }
    if (known?.hash !== hash) {
      // An upload that fails may still have arrived.
      doubtContent(files, key);
      await uploader.put(key, rendered);
    }
    files[key] = { hash, immutable, version, revision: contract.revision };
    wanted.add(key);
  }

  const results = await Promise.allSettled(variants.map((one) => uploader.queue.add(() => publishFile(one, false))));
  const failure = results.find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
  // Last, because the default file may list the others.
  await publishFile({ params: {} }, true);
  // A past day that is no longer listed was rolled back or mended away.
  for (const [key, { version }] of Object.entries(files))
    if (version !== undefined && !wanted.has(key)) doubtContent(files, key);
  await removeFiles(files, uploader, wanted);
}

/** After a failure. The operator may have edited the endpoint to show less, so what it showed before goes. */
export function removeEdited({ contract }: BoundDocument, files: FileIndex, uploader: Uploader): Promise<void> {
  const current = Object.keys(files).filter((key) => files[key]?.revision === contract.revision);
  return removeFiles(files, uploader, new Set(current));
}

/** Immutable files stay. */
export async function removeFiles(files: FileIndex, uploader: Uploader, wanted = new Set<string>()): Promise<void> {
  const unwanted = Object.keys(files).filter((key) => !wanted.has(key) && !files[key]?.immutable);
  for (const key of unwanted) doubtContent(files, key);
  await uploader.delete(unwanted);
  for (const key of unwanted) delete files[key];
}
