// An invented Base that speaks JSON-RPC: a block a minute from 120 days before the world's start, and on from there.
import { encodeAbiParameters, pad, parseAbiParameters, toEventSelector, toFunctionSelector, toHex } from 'viem';
import {
  chance,
  DAY_MS,
  HISTORY_DAYS,
  MINUTE_MS,
  NETWORKS,
  type SampleRequest,
  type SampleUpstream,
  sha256,
  type World,
} from '../../../frame.ts';
import { sampleWallet } from './publishers.ts';

export const SAMPLE_NODE = 'https://node.chain.example/sample-key';
const BLOCKS_A_DAY = DAY_MS / MINUTE_MS;
const BLOCKS_A_TRANSFER = 120;
const PAYEES = ['weather', 'weather', 'weather', 'geocode', 'geocode', 'translate', 'quotes', 'dormant'];
const DORMANT_FROM_BLOCK = (HISTORY_DAYS - 15) * BLOCKS_A_DAY;
const PAYERS = 12;
const TRANSFER = toEventSelector('Transfer(address,address,uint256)');
const GAS_PRICES: Record<string, number> = {
  'mainnet.base.org': 6e6,
  'arb1.arbitrum.io': 1e7,
  'polygon.drpc.org': 3e10,
  'api.avax.network': 1e9,
};
const SPOT_PRICES: Record<string, string> = { ETH: '3000', POL: '0.25', AVAX: '20', SOL: '150' };

const genesisOf = (world: World): number => Date.parse(world.timeAgo(HISTORY_DAYS));
const timestampOf = (block: number, world: World): string =>
  toHex(Math.floor((genesisOf(world) + block * MINUTE_MS) / 1000));

function logsIn(
  filter: { fromBlock: string; toBlock: string; topics: [string, null, string[]] },
  world: World,
): object[] {
  const logs: object[] = [];
  const first = Math.ceil(Number(filter.fromBlock) / BLOCKS_A_TRANSFER) * BLOCKS_A_TRANSFER;
  for (let block = first; block <= Number(filter.toBlock); block += BLOCKS_A_TRANSFER) {
    const payee = PAYEES[Math.floor(chance('payee', block) * PAYEES.length)] as string;
    const recipient = pad(sampleWallet(payee));
    if (!filter.topics[2].includes(recipient) || (payee === 'dormant' && block > DORMANT_FROM_BLOCK)) continue;
    logs.push({
      address: NETWORKS.base.usdc,
      topics: [TRANSFER, pad(sampleWallet(`payer ${Math.floor(chance('payer', block) * PAYERS)}`)), recipient],
      data: pad(toHex(1000 * Math.ceil((chance('amount', block) * block) / 500))),
      blockNumber: toHex(block),
      blockTimestamp: timestampOf(block, world),
      logIndex: '0x0',
      transactionHash: `0x${sha256(`transaction ${block}`)}`,
      removed: false,
    });
  }
  return logs;
}

/** The only ERC-8004 agent is number 1, which is the weather publisher. Undefined is a revert. */
function callResult(data: string): string | undefined {
  const calls = (signature: string): boolean => data.startsWith(toFunctionSelector(signature));
  if (calls('balanceOf(address)')) return pad(toHex(12_500_000));
  if (BigInt(`0x${data.slice(10, 74)}`) !== 1n) return undefined;
  if (calls('ownerOf(uint256)') || calls('getAgentWallet(uint256)')) return pad(sampleWallet('weather'));
  if (calls('getClients(uint256)'))
    return encodeAbiParameters(parseAbiParameters('address[]'), [[sampleWallet('payer 1')]]);
  // Two ratings, and a response time of 560 ms.
  const isRatings = data.includes(toHex('starred').slice(2));
  return encodeAbiParameters(parseAbiParameters('uint64, int128, uint8'), isRatings ? [2n, 925n, 1] : [3n, 2483n, 1]);
}

export function answerRpc({ body, url, at, world }: SampleRequest): object {
  const { id, method, params } = JSON.parse(body);
  const head = Math.floor((at.getTime() - genesisOf(world)) / MINUTE_MS);
  const answers: Record<string, () => unknown> = {
    eth_chainId: () => toHex(NETWORKS.base.chainId),
    eth_blockNumber: () => toHex(head),
    eth_getBlockByNumber: () => ({
      number: params[0],
      hash: `0x${sha256(params[0])}`,
      timestamp: timestampOf(Number(params[0]), world),
    }),
    eth_getLogs: () => logsIn(params[0], world),
    eth_getTransactionCount: () => toHex(Math.floor(chance(params[0]) * 40)),
    eth_getCode: () => '0x',
    eth_call: () => callResult(params[0].data),
    eth_gasPrice: () => toHex(GAS_PRICES[url.hostname] ?? 0),
    getRecentPrioritizationFees: () => [0, 1000, 5000].map((prioritizationFee, slot) => ({ slot, prioritizationFee })),
  };
  const result = answers[method]?.();
  return {
    jsonrpc: '2.0',
    id,
    ...(result === undefined ? { error: { code: 3, message: 'execution reverted' } } : { result }),
  };
}

export const nodes: SampleUpstream[] = [
  {
    match: /^https:\/\/(node\.chain\.example|mainnet\.base\.org|arb1\.arbitrum\.io|polygon\.drpc\.org)\//,
    reply: answerRpc,
  },
  { match: /^https:\/\/(api\.avax\.network|api\.mainnet-beta\.solana\.com)\//, reply: answerRpc },
  {
    match: /api\.coinbase\.com\/v2\/prices\//,
    reply({ url }) {
      const base = /(\w+)-USD/.exec(url.pathname)?.[1] ?? '';
      return { data: { amount: SPOT_PRICES[base], base, currency: 'USD' } };
    },
  },
];
