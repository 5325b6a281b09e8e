// All work whose size a caller or an upstream decides. Tasks and results are plain values, so a helper process can do it.
import { gzipSync } from 'node:zlib';
import { sha256 } from '../platform/hash.ts';
import type { Log } from '../platform/log.ts';
import { render } from '../publish/render.ts';
import type { Site } from '../publish/site.ts';
import type { Contract } from '../schemas/contract.ts';
import { parseRequest } from '../schemas/parse-params.ts';
import type { Data } from '../snapshots/data.ts';
import type { GateCatalog } from './gate-catalog.ts';
import type { BoundPreview } from './handler.ts';
import { type Packed, pack } from './packed-answer.ts';
import { inputOf, type RequestParts } from './request.ts';
import { type Draft, failureOf, runHandler, type Services } from './run-handler.ts';

const MIN_COMPRESSED_BYTES = 1024;

export interface Task {
  /** The contract's. */
  path: string;
  params: Record<string, unknown>;
  /** Read and checked in place of `params`. */
  unread?: RequestParts;
  now: Date;
}

export interface FreeFile {
  body: Buffer;
  gzipped: Buffer | undefined;
  hash: string;
  contentType: string;
  cacheControl: string;
}

export interface HeavyWork {
  file(data: Data, task: Task & { site: Site }): Promise<FreeFile>;
  /** Its body holds only what the preview shows. */
  preview(data: Data, task: Task): Promise<Draft>;
  answer(data: Data, task: Task): Promise<Packed>;
}

function at<Bound extends { contract: Contract }>(path: string, all: readonly Bound[]): Bound {
  return all.find(({ contract }) => contract.path === path) as Bound;
}

function paramsOf(contract: Contract, { params, unread }: Task): Record<string, unknown> {
  return unread ? parseRequest(contract, inputOf(contract, unread)) : params;
}

function visiblePart({ contract, project }: BoundPreview, { body, reason }: Draft): Record<string, unknown> {
  // An uncharged answer can still be a whole paid one, as when it is superseded.
  const isWhole = reason === null || contract.of.response.safeParse(body).success;
  const { sources, sample, has_data, hint, did_you_mean } = body;
  const projected = isWhole ? (contract.response.parse(project(body)) as object) : { has_data: false, did_you_mean };
  return { has_data, hint, ...projected, sources, sample };
}

/** Does the work on the calling thread. */
export function createHeavyWork(
  catalog: GateCatalog,
  given: Omit<Services, 'watchDesk' | 'events'>,
  log: Log,
): HeavyWork {
  const { documents, handlers, previews, listing } = catalog;
  // Only the gate can store a watch.
  const services = { ...given, events: listing.events } as Services;
  return {
    async file(data, { path, params, now, site }) {
      const { text, contentType, cacheControl } = await render(at(path, documents), params, {
        data,
        now,
        site,
        listing,
      });
      const body = Buffer.from(text);
      const gzipped = body.length < MIN_COMPRESSED_BYTES ? undefined : gzipSync(body);
      return { body, gzipped, hash: sha256(body), contentType, cacheControl };
    },
    async preview(data, task) {
      const preview = at(task.path, previews);
      const paid = at(preview.contract.of.path, handlers);
      const params = paramsOf(preview.contract, task);
      preview.check?.(params);
      const draft = await runHandler(paid, params, data, task.now, services).catch((error) =>
        failureOf(error, paid.contract, log),
      );
      return draft.status === 200 ? { ...draft, body: visiblePart(preview, draft) } : draft;
    },
    async answer(data, task) {
      const bound = at(task.path, handlers);
      try {
        return pack(await runHandler(bound, paramsOf(bound.contract, task), data, task.now, services));
      } catch (error) {
        return pack(failureOf(error, bound.contract, log));
      }
    },
  };
}
