import type { Capture, Settings } from '../../../frame.ts';
import { type FetchContext, groupBy, source } from '../../../frame.ts';
import { incidents, POLL_MINUTES, serviceStatus, statusDays } from '../datasets.ts';
import { lostPages } from '../queries/current-status.ts';
import { STATUS_PAGES, type StatusPage, statusProviderOf } from '../rules/status-pages.ts';
import { type PageKind, statusPages as pagesSetting } from '../settings.ts';
import { isCutSummary } from './formats/statuspage.ts';
import { ownPart } from './own-part.ts';
import { readPage } from './read-page.ts';
import type { Reading } from './reading.ts';
import { recordFailure, recordReadings } from './record-poll.ts';

/** Three requests in a row, each tried twice, must end well within the poll interval. */
const REQUEST = { timeoutMs: 10_000, retries: 1 };

/** The first path is the poll, and the others add detail. An empty path means that the page's URL is whole. */
const PATHS: Record<PageKind, string[]> = {
  statuspage: ['/api/v2/summary.json', '/api/v2/incidents.json'],
  // Instatus serves this path too, so it keeps working when the vendor moves to incident.io.
  instatus: ['/api/v2/summary.json', '/v2/components.json'],
  betterstack: ['/index.json'],
  datadog: ['/config.json'],
  google: ['/incidents.json'],
  aws: ['/public/currentevents'],
  checkly: [''],
  azure: [''],
  feed: [''],
  flashduty: ['/history.rss', '/feed.atom'],
};

type Page = Pick<StatusPage, 'provider' | 'kind' | 'url'>;

function configuredPages(settings: Settings): Page[] {
  const given = settings.get(pagesSetting).map((page) => ({ ...page, provider: statusProviderOf(page.provider) }));
  return [...new Map([...STATUS_PAGES, ...given].map((page) => [page.provider, page])).values()];
}

function isCut(poll: Capture): boolean {
  try {
    return isCutSummary(poll.json());
  } catch {
    // Parsing reports it.
    return false;
  }
}

/** Once a vendor has left Instatus, its detail is where incident.io keeps it. */
function detailPaths(kind: PageKind, poll: Capture): string[] {
  const hasMoved = kind === 'instatus' && poll.text().includes('"indicator"');
  if (kind !== 'statuspage' && !hasMoved) return PATHS[kind].slice(1);
  return [...PATHS.statuspage.slice(1), ...(isCut(poll) ? ['/api/v2/components.json'] : [])];
}

async function fetchPage({ provider, kind, url }: Page, { get }: FetchContext): Promise<void> {
  if (!kind) return;
  const note = { provider, kind, url };
  const poll = await get(url + PATHS[kind][0], { ...REQUEST, note });
  if (!poll.ok) return;
  for (const path of detailPaths(kind, poll)) await get(url + path, { ...REQUEST, note: { ...note, isDetail: true } });
}

const hostOf = (url: string): string => new URL(url).host;

function pageOf({ note, url }: Capture): Page {
  if (note.provider) return { provider: String(note.provider), kind: note.kind as PageKind, url: String(note.url) };
  const { provider, kind, url: home } = STATUS_PAGES.find((page) => hostOf(url).endsWith(hostOf(page.url))) as Page;
  return { provider, kind, url: home };
}

function linkOf({ provider, kind, url }: Page): { provider: string; url: string } {
  return { provider, url: kind && PATHS[kind][0] === '' ? new URL(url).origin : url };
}

export const statusPages = source<{ page: Page; reading: Reading }>({
  id: 'status-pages',
  description: 'The providers’ own status pages',
  url: STATUS_PAGES[0]?.url ?? '',
  license: 'Facts from each provider’s status page; no licence stated',
  terms: 'facts',
  schedule: `*/${POLL_MINUTES} * * * *`,
  claims: STATUS_PAGES.map(({ url }) => new RegExp(`^https://(rssfeed\\.)?${hostOf(url).replaceAll('.', '\\.')}/`)),
  checked: 'recording',
  writes: [serviceStatus, statusDays, incidents],
  logs: ['status.changed', 'incident.opened', 'incident.resolved'],
  fetch: (context) => Promise.all(configuredPages(context.settings).map((page) => fetchPage(page, context))),
  parse(capture) {
    const page = pageOf(capture);
    return { page, reading: ownPart(readPage(capture, page.kind), page) };
  },
  async finish(all, run) {
    for (const own of groupBy(all, ({ page }) => page.provider).values()) {
      const readings = own.map(({ reading }) => reading);
      await recordReadings(run, linkOf(own[0].page), readings);
    }
  },
  troubleIn: lostPages,
  async onFailure(capture, reason, run) {
    const isDetail = capture.note.isDetail ?? /\/v2\/(incidents|components)\.json|\/feed\.atom$/.test(capture.url);
    // A network error's text can name the operator's own hosts.
    const problem = capture.status === 0 ? 'the page did not answer' : reason;
    if (!isDetail) await recordFailure(run, linkOf(pageOf(capture)), problem);
  },
});
