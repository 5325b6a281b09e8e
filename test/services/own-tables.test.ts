// A service of the operator's own tables and no built-in pack, in its real processes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { request } from '../support/almanac.ts';
import { ownFolder, WEATHER_TABLE } from '../support/own-folder.ts';
import { BIN, cli, freePort, launch, serve, until } from '../support/processes.ts';
import { startBrowser } from './support/browser.ts';
import { startNginx } from './support/nginx.ts';

const folder = ownFolder();
const env = { ...folder.env, ALMANAC_DATA: join(folder.path, 'data') };
const YAML = `${WEATHER_TABLE}    open: true
packs: [./mine.mjs]
endpoints:
  /api/weather/cities:
    summary: The <b>cities</b>
    sql: SELECT DISTINCT city FROM weather ORDER BY city
  /api/premium/weather/{city}:
    summary: One city's readings
    credits: 2
    params: { city: text }
    example: { city: Oslo }
    sql: SELECT celsius FROM weather WHERE city = $city ORDER BY day
`;
const PACK = `import { word } from './word.mjs';
export default ({ paid }) => ({ name: 'mine', endpoints: [
  paid({ path: '/api/premium/word', summary: 'A word', credits: 1, runsApart: true, recomputeSeconds: 0, answer: () => ({ word }) })] });`;

let up;
let token;
const ask = async (path) => (await request(up.url + path, { headers: { authorization: `Bearer ${token}` } })).body;
beforeAll(async () => {
  folder.write('almanac.yaml', YAML);
  folder.write('mine.mjs', PACK);
  folder.write('word.mjs', `export const word = 'first';`);
  token = (await cli(['token', '--credits', '100'], env)).stdout.trim();
  up = await serve(['up'], env);
  await until(() => existsSync(join(env.ALMANAC_DATA, 'public/data/index.json')), 'the first publication');
});
afterAll(() => up.stop().finally(folder.remove));

test('the welcome names only the operator’s own endpoints, and they answer', async () => {
  const paths = [...up.output.stdout.matchAll(/:\d+(\/api\S+)/g)].map(([, path]) => path);
  expect(paths).toEqual(['/api/weather/cities', '/api/premium/word']);
  for (const path of paths) expect(await ask(path)).toMatchObject({ ok: true });
  expect(up.output.stderr).toBe('');
});

test('the welcome names the line of a table that is refused', async () => {
  const other = ownFolder();
  other.write('almanac.yaml', WEATHER_TABLE);
  other.write('weather.csv', 'city,day,celsius\nOslo,2026-06-12,warm\n');
  const refused = await serve(['up'], { ...other.env, ALMANAC_DATA: join(other.path, 'data') });
  const { stdout } = await refused.stop().finally(other.remove);
  expect(stdout).toMatch(/Not loaded.*\n +weather: .*line 2.*warm/);
});

test('the page lists them, asks for nothing that is not loaded, and shows their text as text', async () => {
  const browser = await startBrowser();
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('response', (reply) => reply.ok() || faults.push(reply.url()));
    await page.goto(`${up.url}/#api`, { waitUntil: 'networkidle' });
    await page.getByRole('searchbox').fill('weather');
    const text = await page.locator('body').innerText();
    expect([faults, text]).toEqual([[], expect.stringContaining('The <b>cities</b>')]);
    expect(text).not.toMatch(/models|Prices|Provider status|could not be loaded/);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, 'own.png'), fullPage: true });
  } finally {
    await browser.close();
  }
});

test('nginx serves the operator’s paths and Parquet files, from a gate when the bucket is away', async () => {
  const { port } = new URL(up.url);
  const nginx = await startNginx({ port: await freePort(), gates: [port, port], bucket: await freePort() });
  try {
    expect((await request(`${nginx.url}/api/weather/cities`)).body.count).toBe(3);
    const [file] = (await request(`${nginx.url}/data/index.json`)).body.datasets[0].files;
    expect((await request(nginx.url + new URL(file.url).pathname)).bytes.length).toBe(file.bytes);
  } finally {
    await nginx.stop();
  }
});

test('an edit changes nothing until the next start, not even for a process that starts again', async () => {
  folder.write('almanac.yaml', 'broken: [');
  folder.write('word.mjs', `export const word = 'second';`);
  const children = await launch('ps', ['-o', 'pid=,args=', '--ppid', String(up.child.pid)]).ended;
  process.kill(Number(/(\d+) almanac sql work/.exec(children.stdout)[1]), 'SIGKILL');
  await until(() => up.output.stderr.includes('sql work stopped'));
  expect((await ask('/api/premium/word')).word).toBe('first');
  expect((await ask('/api/premium/weather/Oslo')).rows).toEqual([{ celsius: 14.5 }, { celsius: 16.25 }]);
  expect(await cli(['up'], env)).toMatchObject({ code: 2, stderr: expect.stringMatching(/almanac\.yaml:1: /) });
});

test('MCP offers no tool for a pack that is not loaded, sells the operator’s query, and ignores a stray file', async () => {
  folder.write('almanac.yaml', 'broken: [');
  const client = new Client({ name: 'test', version: '1' });
  const args = [BIN, 'mcp', '--offline', '--url', up.url, '--token', token, '--max-credits', '2'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder.path }));
  const use = async (name, input) => JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
  try {
    expect((await client.listTools()).tools.map(({ name }) => name).join()).not.toMatch(/model|provider/);
    const [{ example }] = await use('search_endpoints', { query: 'readings' });
    expect(await use('call_endpoint', { path: example })).toMatchObject({ count: 2, receipt: { verified: true } });
  } finally {
    await client.close();
  }
});
