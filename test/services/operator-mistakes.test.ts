// Commands that are given the wrong directory or the wrong packs, and what doctor must not call healthy.
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { examine } from '../../cli/commands/doctor.ts';
import { HOUR_MS } from '../../schemas/values/dates.ts';
import { startAlmanac, temporaryDirectory } from '../support/almanac.ts';
import { runHere } from '../support/command-line.ts';
import { repositoryOf } from '../support/git-history.ts';
import { startHttpServer } from '../support/servers.ts';

const root = temporaryDirectory();
afterAll(() => rmSync(root, { recursive: true }));
const runIn =
  (name) =>
  (...args) =>
    runHere(...args, '--data', join(root, name), '--offline');

async function published(name, ...flags) {
  const run = runIn(name);
  await run('ingest', 'ofac-addresses', '--domains', 'models,research', ...flags);
  expect((await run('publish')).code).toBe(0);
  return { run, has: (key) => existsSync(join(root, name, 'public', key)) };
}

test('a command that is refused leaves the recorded packs alone', async () => {
  const { run } = await published('refused');
  for (const words of [
    ['rebuild', 'modelsdev'],
    ['rollback', '999'],
  ]) {
    expect((await run(...words, '--domains', 'status')).code).toBe(2);
    expect((await run('publish')).text).toContain('Using ALMANAC_DOMAINS=models,research');
  }
});

test('a rollback or a rebuild of fewer packs takes down no other pack’s files', async () => {
  const { run, has } = await published('repaired');
  expect((await run('ingest', 'genai-prices')).code).toBe(0);
  for (const words of [
    ['rebuild', 'genai-prices'],
    ['rollback', '1'],
  ]) {
    const { code, text } = await run(...words, '--domains', 'models');
    expect([code, has('api/papers/arxiv-recent.json')]).toEqual([0, true]);
    expect(text).toContain('almanac publish');
    expect((await run('publish')).text).toContain('Using ALMANAC_DOMAINS=models,research');
  }
});

test('a second service that cannot have its port leaves the recorded packs alone', async () => {
  const { run } = await published('taken');
  const first = await startHttpServer((_, response) => response.end());
  onTestFinished(() => first.close());
  const { code, text } = await run('up', '--domains', 'status', '--port', new URL(first.url).port);
  expect([code, text]).toEqual([2, expect.stringContaining('Cannot listen')]);
  expect((await run('publish')).text).toContain('Using ALMANAC_DOMAINS=models,research');
});

test('a backfill of fewer packs takes down no other pack’s files', async () => {
  const { run, has } = await published('backfilled');
  const files = {
    'providers/openai/provider.toml': '',
    'providers/openai/models/gpt-a.toml': '[cost]\ninput = 1\noutput = 9',
  };
  const repository = repositoryOf(join(root, 'models.dev'), [['2025-01-01T12:00:00Z', files]]);
  const { code, text } = await run('backfill', 'modelsdev', '--repo', repository, '--domains', 'models');
  expect([code, has('api/papers/arxiv-recent.json')]).toEqual([0, true]);
  expect(text).toContain('almanac publish');
});

test('a source stays switched off while its pack is, and a misspelt one is still refused', async () => {
  const { run } = await published('off', '--disabled-sources', 'openrouter,research');
  expect((await run('publish', '--domains', 'status')).code).toBe(0);
  expect((await run('doctor', 'openrouter', '--domains', 'models')).text).toContain('switched off');
  expect((await run('publish', '--disabled-sources', 'openruter')).code).toBe(2);
});

test('doctor and compact fail on a directory with no data, and doctor --live needs none', async () => {
  const run = (...args) => runIn('misspelt')(...args, '--domains', 'none');
  expect(await run('compact')).toEqual({ code: 2, text: expect.stringContaining('holds no release') });
  expect(await run('doctor')).toEqual({ code: 1, text: expect.stringContaining('holds no release') });
  expect((await run('doctor', '--live')).code).toBe(0);
});

test('doctor fails when loaded data has waited an hour to be published', async () => {
  const { run } = await published('behind');
  const publishing = async () => JSON.parse((await run('doctor', '--json')).text.match(/^\{.*/m)).checks[3];
  const backdate = (folder, hours) => {
    const [path, then] = [join(root, 'behind', 'private', folder), new Date(Date.now() - hours * HOUR_MS)];
    for (const name of readdirSync(path, { recursive: true })) utimesSync(join(path, name), then, then);
  };
  backdate('releases', 4);
  backdate('published', 3);
  await run('ingest', 'genai-prices');
  expect(await publishing()).toMatchObject({ name: 'publishing', status: 'ok' });
  backdate('releases', 2);
  expect(await publishing()).toMatchObject({ status: 'failed', note: expect.stringContaining('almanac publish') });
  await run('publish');
  expect((await publishing()).status).toBe('ok');
});

test('doctor fails when calls are charged long after the last backup, and not while no gate sells', async () => {
  const almanac = await startAlmanac({
    env: { ALMANAC_DOMAINS: 'security' },
    sample: ['kev'],
    now: new Date().toISOString(),
  });
  onTestFinished(() => almanac.close());
  const { private: store } = await almanac.context.stores();
  const backups = async () => (await store.list('ledger/')).filter(({ key }) => key.includes('/backups/'));
  await vi.waitFor(async () => expect(await backups()).toHaveLength(1), 20_000);
  const [{ key }] = await backups();
  const status = async () => (await examine(almanac.context, ['kev'])).find(([name]) => name === 'ledger')[1];

  const then = new Date(Date.now() - 8 * HOUR_MS);
  utimesSync(join(store.location, key), then, then);
  expect(await status()).toBe('ok');
  expect((await almanac.ask('security/kev/full')).billing.credits_charged).toBeGreaterThan(0);
  expect(await status()).toBe('failed');
  utimesSync(join(store.location, key), new Date(), new Date());
  expect(await status()).toBe('ok');

  await store.delete([key]);
  expect(await status()).toBe('failed');
});
