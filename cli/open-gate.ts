import { once } from 'node:events';
import { type AddressInfo, Server } from 'node:net';
import { startChores } from '../gate/chores.ts';
import { createGate, type Gate } from '../gate/gate.ts';
import { measureRequests } from '../gate/observe-requests.ts';
import { openSeller } from '../gate/payments/seller.ts';
import { Keyring } from '../gate/receipts/keyring.ts';
import { addOpenDataRoutes } from '../gate/routes/open-data.ts';
import { loadSecretKey } from '../gate/secret-key.ts';
import { createServer, drain } from '../gate/server.ts';
import { createLookups } from '../pipelines/lookups.ts';
import { unsoldSources } from '../pipelines/source-entry.ts';
import type { Http } from '../platform/http/http.ts';
import { tuneHeap } from '../platform/tune-heap.ts';
import { localUrlOf, siteOf } from '../publish/site.ts';
import { messageOf, UsageError } from '../schemas/errors.ts';
import * as core from '../schemas/service/settings.ts';
import type { Context } from './context.ts';
import type { OpenHelpers } from './open-helpers.ts';
import { openLedgerToSell } from './open-ledger.ts';
import { openMetrics } from './open-metrics.ts';

interface Address {
  host: string;
  port: number;
}

export interface OpenGate {
  gate: Gate;
  /** Opens the port, and gives the URL that reaches it from this machine. */
  listen(): Promise<string>;
}

async function listening({ settings }: Context, listen: (address: Address) => Promise<unknown>): Promise<void> {
  const address = { host: settings.get(core.host), port: settings.get(core.port) };
  await listen(address).catch((error) => {
    throw new UsageError(`Cannot listen on ${address.host}:${address.port} (--host, --port): ${messageOf(error)}`);
  });
}

export async function assertPortFree(context: Context): Promise<void> {
  const server = new Server((socket) => socket.destroy());
  await listening(context, (address) => once(server.listen(address), 'listening'));
  await once(server.close(), 'close');
}

export async function openGate(
  context: Context,
  lookupHttp: Http = context.http,
  openHelpers?: OpenHelpers,
): Promise<OpenGate> {
  const { catalog, settings, clock, log, http } = context;
  const warehouse = await context.openWarehouse('gate');
  const ledger = await openLedgerToSell(context);
  const secretKey = await loadSecretKey(settings, warehouse.store);
  const gate = createGate({
    catalog,
    settings,
    clock,
    log,
    http,
    resolver: context.resolver,
    warehouse,
    site: siteOf(settings),
    ledger,
    keyring: await Keyring.open(context.keyDirectory, warehouse.store, clock.now()),
    secretKey,
    heavyWork: openHelpers?.(context, secretKey),
    unsoldSources: unsoldSources(catalog.pipelines.sources, settings),
    seller: await openSeller(settings),
    lookups: createLookups(catalog.pipelines.lookups, { http: lookupHttp, settings, clock }),
  });
  const app = createServer(gate, catalog.routes);
  addOpenDataRoutes(app, gate, (await context.stores()).public);
  const metrics = await openMetrics(context, warehouse);
  if (metrics) await measureRequests(app, gate, metrics);

  async function listen(): Promise<string> {
    tuneHeap();
    await warehouse.refresh();
    await listening(context, (address) => app.listen(address));
    const chores = startChores(gate);
    context.onClose(() => chores.stop());
    context.onClose(() => drain(app));
    const { port } = app.server.address() as AddressInfo;
    gate.site = siteOf(settings, port);
    return localUrlOf(settings, port);
  }
  return { gate, listen };
}
