// Which process does what. A process that is paused stands for one that is busy for as long as the test likes.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Child, ChildEnded } from '../../platform/child.ts';
import { sum } from '../../schemas/values/numbers.ts';
import { request, startAlmanac, temporaryDirectory } from '../support/almanac.ts';
import { childrenOf, isAlive, nicenessOf } from '../support/children.ts';
import { serve, until } from '../support/processes.ts';
import { PROJECTION } from '../support/shop.ts';

const data = temporaryDirectory();
const LOCKFILE = 'vllm==0.6.0\n';
let up;
let headers;

const start = () => serve(['up', '--sample', '--data', data, '--limit-scale', '1000', '--domains', 'models,security']);
const childNamed = (title) => childrenOf(up.child.pid).find((child) => child.title === `almanac ${title}`)?.pid;
const paid = (path, body) => request(up.url + path, { headers, body });
const balance = async () => (await paid('/api/payment/balance')).body.balance;

/** `isPending` tells whether the reply is still to come. */
function watched(reply) {
  const state = { reply, isPending: true };
  reply.then(() => {
    state.isPending = false;
  });
  return state;
}

async function whilePaused(title, work) {
  const pid = childNamed(title);
  expect(pid).toBeDefined();
  process.kill(pid, 'SIGSTOP');
  try {
    return await work(pid);
  } finally {
    if (isAlive(pid)) process.kill(pid, 'SIGCONT');
  }
}

beforeAll(async () => {
  const almanac = await startAlmanac({
    sample: ['litellm', 'security'],
    directory: data,
    now: new Date().toISOString(),
  });
  headers = { authorization: `Bearer ${almanac.token}` };
  await almanac.close();
  up = await start();
});
afterAll(async () => {
  await up.stop();
  rmSync(data, { recursive: true });
});

test('free files and previews are made at a lower priority, where no paid call waits for them', async () => {
  const free = await whilePaused('free work', async (pid) => {
    expect(nicenessOf(pid)).toBeGreaterThan(nicenessOf(up.child.pid));
    const waiting = [
      request(`${up.url}/api/preview/cve-check`, { body: LOCKFILE }),
      ...Array.from({ length: 20 }, (_, index) => request(`${up.url}/api/changes?limit=${index + 1}`)),
    ].map(watched);
    const replies = [await paid(PROJECTION), await paid('/api/premium/cve-check', LOCKFILE)];
    expect(replies.map(({ body }) => body.billing.credits_charged)).toEqual([1, 50]);
    expect(waiting.filter(({ isPending }) => !isPending)).toEqual([]);
    return waiting;
  });
  for (const { reply } of free) expect((await reply).body).toMatchObject({ ok: true });
});

test('a lockfile is decoded and checked away from the gate, and a crash there is uncharged and mended', async () => {
  const before = await balance();
  await whilePaused('paid work', async (pid) => {
    const tooCostly = watched(paid('/api/premium/cve-check', '['.repeat(200_001)));
    // Each is answered while the lockfile is not.
    for (let call = 0; call < 20; call++) expect((await paid(PROJECTION)).status).toBe(200);
    expect(tooCostly.isPending).toBe(true);
    process.kill(pid, 'SIGKILL');
    expect(await tooCostly.reply).toMatchObject({ status: 503, body: { retryable: true } });
  });
  expect(await balance()).toBe(before - 20);
  expect(up.output.stderr).toContain('The process for paid work stopped (SIGKILL)');
  expect((await paid('/api/premium/cve-check', '['.repeat(200_001))).body.error).toBe('payload_too_large');
  expect((await request(`${up.url}/api/preview/cve-check`, { body: '['.repeat(200_001) })).status).toBe(413);
});

test('large lockfiles that are sent together each reach the helper whole', async () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `${'long-name'.repeat(9)}-${index}==1.0\n`);
  const counts = [9000, 7000, 1];
  const replies = await Promise.all(counts.map((count) => paid('/api/premium/cve-check', lines(count).join(''))));
  expect(replies.map(({ body }) => sum(Object.values(body.counts)))).toEqual(counts);
});

test('the pipelines run at a lower priority in a process of their own, which is started again after a crash', async () => {
  const first = childNamed('pipelines');
  expect(nicenessOf(first)).toBeGreaterThan(nicenessOf(up.child.pid));
  process.kill(first, 'SIGKILL');
  await until(() => up.output.stderr.includes('The pipelines stopped'));
  expect((await paid(PROJECTION)).status).toBe(200);
  const release = async () => (await request(`${up.url}/readyz`)).body.release;
  await until(() => childNamed('pipelines'));
  const before = await release();
  await until(async () => (await release()) > before, 'a new release', 300_000);
});

test('its children end with it, tidily when it is stopped and at once when it is killed', async () => {
  const stopped = childrenOf(up.child.pid).map(({ pid }) => pid);
  expect((await up.stop()).code).toBe(0);
  expect([stopped.filter(isAlive), readdirSync(join(data, 'scratch'))]).toEqual([[], []]);

  up = await start();
  await until(() => childNamed('pipelines') && childNamed('free work'));
  const killed = childrenOf(up.child.pid).map(({ pid }) => pid);
  await up.stop('SIGKILL');
  await until(() => !killed.some(isAlive));
});

test('a child that passes its time or its memory is ended, and the next call gets a new one', async () => {
  const source = `export default () => ({
    spin() { for (;;); },
    hoard() { for (const held = []; ; ) held.push(new Array(1e5).fill(0.5)); },
    echo: (value) => value,
    close() {},
  })`;
  const options = { title: 'limited', module: `data:text/javascript,${encodeURIComponent(source)}`, setup: null };
  const [timed, small] = [new Child({ ...options, callLimitMs: 1000 }), new Child({ ...options, heapMb: 64 })];
  await timed.call('echo', 1);
  await expect(timed.call('spin')).rejects.toThrow(ChildEnded);
  await expect(small.call('hoard')).rejects.toThrow(ChildEnded);
  expect(await small.call('echo', 7)).toBe(7);
  await Promise.all([timed.close(), small.close()]);
});
