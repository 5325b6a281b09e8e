import { afterAll, beforeAll, expect, test } from 'vitest';
import { articleTerms } from '../../../domains/news/datasets.ts';
import { newsSnapshot } from '../../../domains/news/queries/articles.ts';
import { HOUR_MS } from '../../../schemas/values/dates.ts';
import { compact } from '../../../snapshots/compact.ts';
import { sql } from '../../../snapshots/sql.ts';
import { NOW } from '../../support/almanac.ts';
import { item, startWithFeeds } from '../../support/feeds.ts';
import { snapshotOn } from '../../support/snapshot.ts';

const WEEK_AGO = '2026-06-07T12:00:00Z';
const SALE = 'Mistral acquires robotics startup Pixa';

let almanac;
beforeAll(async () => {
  almanac = await startWithFeeds({ a: { categories: ['press'] }, b: {}, c: {}, d: { provider: 'OpenAI' } });
  await almanac.poll({
    a: [
      item('Zebra model launches', 'https://a.example/1', WEEK_AGO, 'A zebra and a yak.'),
      item('Yak shaving', 'https://a.example/2', NOW, 'Nothing else.'),
      item(SALE, 'https://a.example/sale', '2026-06-13T23:00:00Z'),
    ],
    b: [item('Robotics startup Pixa sold to Mistral', 'https://b.example/sale', '2026-06-14T05:00:00Z')],
    d: [
      item('We cut API prices', 'https://d.example/1', NOW),
      item('Patched: an agent vulnerability', 'https://d.example/2', NOW),
    ],
  });
  await almanac.ingest('news-clusters');
});
afterAll(() => almanac.close());

test('relevance is 0.7 × hits / (4 × terms) + 0.3 × recency', async () => {
  const { results, total_corpus } = await almanac.ask('news/search?q=the+Zebras+yak');
  expect(total_corpus).toBe(6);
  // 0.7 × 5/8 + 0.3 × 0.5, and 0.7 × 3/8 + 0.3 × 1
  expect(results).toMatchObject([
    { title: 'Zebra model launches', relevance: 0.5875, matched_terms: ['zebras', 'yak'] },
    { title: 'Yak shaving', relevance: 0.5625, matched_terms: ['yak'] },
  ]);
});

test.each([
  ['provider=mistral', 2],
  ['provider=openai', 2],
  ['provider=www.b.example', 1],
  ['category=PRESS', 3],
  ['q=yak&to=2026-06-07', 1],
  ['q=pixa&from=2026-06-14&provider=mistralai', 1],
  ['limit=1', 6],
])('the search %s matches %i', async (query, matched) => {
  expect(await almanac.ask(`news/search?${query}`)).toMatchObject({ matched, billing: { credits_charged: 1 } });
});

test('words under another name than q are refused, and the latest articles are not sold in their place', async () => {
  const { status, body } = await almanac.paid('/api/premium/news/search?query=zzqx');
  expect([status, body.parameter, body.did_you_mean]).toEqual([400, 'query', ['q']]);
});

test('a search takes a JSON body; no match and SQL in the query cost nothing', async () => {
  expect((await almanac.ask('news/search', { body: { q: 'yak', limit: 1 } })).returned).toBe(1);
  expect(await almanac.ask(`news/search?q=${encodeURIComponent("x'; DROP TABLE %")}`)).toMatchObject({
    no_charge_reason: 'empty_result',
    results: [],
  });
});

test.each([
  ['news/search?q=the', 'q'],
  ['news/search?from=2026-06-10&to=2026-06-01', 'from'],
  ['history/news/full?date=2026-06-10&from=2026-06-01', 'date'],
  ['history/news/full?from=2026-05-01&to=2026-06-14', 'from'],
  ['news/decision-verified/search?q=pixa&since=2025-01-01', 'since'],
])('%s is refused, naming %s', async (path, parameter) => {
  expect(await almanac.ask(path)).toMatchObject({
    error: 'invalid_parameter',
    parameter,
    billing: { credits_charged: 0 },
  });
});

test('the archive says which days were polled, and an empty day is free', async () => {
  const { days } = await almanac.ask('history/news/full?from=2026-06-12&to=2026-06-14');
  expect(days.map(({ articles_count, captured_at }) => [articles_count, captured_at])).toEqual([
    [0, null],
    [1, null],
    [4, NOW],
  ]);
  expect((await almanac.ask('history/news/full?date=2026-06-12')).no_charge_reason).toBe('empty_result');
  expect((await snapshotOn(almanac, newsSnapshot, '2026-06-14')).count).toBe(6);
  expect(await snapshotOn(almanac, newsSnapshot, '2026-06-13')).toBeUndefined();
});

test('cards are filtered by impact', async () => {
  expect((await almanac.ask('news/action-cards')).count).toBe(2);
  expect((await almanac.ask('news/action-cards?min_security_impact=medium')).cards).toMatchObject([
    { capability: 'agents' },
  ]);
  expect((await almanac.ask('news/action-cards?urgency=immediate')).no_charge_reason).toBe('empty_result');
});

test('attention is a share of the day’s leader, and a day not polled has none', async () => {
  const { points } = await almanac.ask('attention/series?provider=Mistral&from=2026-06-13');
  expect(points).toMatchObject([
    { has_data: false, providers: [] },
    { providers: [{ score: 50, rank: 2, news_mentions: 1 }] },
  ]);
  const unnamed = await almanac.ask('attention/series?provider=cerebras&from=2026-06-13');
  expect(unnamed.no_charge_reason).toBe('empty_result');
  expect(await almanac.ask('attention/series?provider=mistrel')).toMatchObject({
    no_charge_reason: 'out_of_coverage',
    did_you_mean: ['mistral'],
  });
});

test('a story that crosses midnight keeps its id as publishers join, and becomes verified at four', async () => {
  const [before] = (await almanac.ask('history/news/clusters/full?date=2026-06-13')).clusters;
  expect(before).toMatchObject({ source_count: 2, corroboration_band: 'limited', hero: { title: SALE } });
  expect((await almanac.ask('history/news/verified?date=2026-06-13')).no_charge_reason).toBe('empty_result');

  almanac.clock.advance(HOUR_MS);
  await almanac.poll({
    c: [item(SALE, 'https://c.example/sale', NOW)],
    d: [item(SALE, 'https://d.example/sale', NOW)],
  });
  await almanac.ingest('news-clusters');
  await almanac.ingest('news-clusters');
  expect(await almanac.ask(`news/decision-verified?cluster_id=${before.cluster_id}`)).toMatchObject({
    tier: 'broad',
    story: { article_count: 4, source_diversity: 1, hours_spanned: 13 },
  });
  expect((await almanac.ask('history/news/verified?date=2026-06-13')).total_verified).toBe(1);
  expect((await almanac.ask('news/decision-verified/search?q=pixa+sold')).results).toMatchObject([
    { cluster_id: before.cluster_id },
  ]);
  expect((await almanac.ask('news/decision-verified/search?q=pixa+yak')).no_charge_reason).toBe('empty_result');
  expect(await almanac.ask('news/decision-verified?cluster_id=none')).toMatchObject({ error: 'not_found' });
});

test('a polled day on which nobody is named has no ranking to sell', async () => {
  almanac.clock.set('2026-06-20T12:00:00Z');
  await almanac.poll();
  expect((await almanac.ask('attention/series?from=2026-06-20')).no_charge_reason).toBe('empty_result');
});

test('compaction merges the closed months of the index into one part, and search finds the same', async () => {
  const { warehouse } = almanac.runner.options;
  for (const month of ['07', '08']) {
    almanac.clock.set(`2026-${month}-01T00:00:00Z`);
    // Enough rows to close a part.
    await warehouse.transact((tx) =>
      tx.putSelected(
        articleTerms,
        sql`SELECT 'filler' || range AS term, now()::TIMESTAMP AS published_at, 'x' AS id FROM range(10000)`,
      ),
    );
  }
  const parts = async () => (await warehouse.refresh()).release.datasets.article_terms.parts.length;
  expect(await parts()).toBe(2);
  await compact(warehouse, [articleTerms], '2026-09-01');
  expect(await parts()).toBe(1);
  await almanac.gate.warehouse.refresh();
  expect((await almanac.ask('news/search?q=zebra')).matched).toBe(1);
});
