import {
  type Address,
  decodeFunctionResult,
  encodeFunctionData,
  formatUnits,
  type Hex,
  parseAbi,
  zeroAddress,
} from 'viem';
import { implementLookup, MINUTE } from '../../../frame.ts';
import { type AgentRecord, walletLookup } from '../contracts/counterparty.ts';
import { usdcText } from '../rules/usdc.ts';
import { type Ask, hexText, NodeError, networkOf, openNode, quantity } from './node.ts';

/** ERC-8004's registries on Base. */
const IDENTITY = '0x8004A169FB4a3325136EB29fA0ceB6D2e539a432';
const REPUTATION = '0x8004BAa17C55a88189AE136b182e5fdA19dE9b63';
/** The summary loops over its reviewers on chain, and a call has a gas limit. */
const MAX_REVIEWERS = 100;
/** Feedback under other tags is in milliseconds, dollars and so on, which the registry would average in. */
const RATING_TAG = 'starred';

const abi = parseAbi([
  'function balanceOf(address) view returns (uint256)',
  'function ownerOf(uint256) view returns (address)',
  'function getAgentWallet(uint256) view returns (address)',
  'function getClients(uint256) view returns (address[])',
  'function getSummary(uint256, address[], string, string) view returns (uint64, int128, uint8)',
]);

async function read<Result>(
  ask: Ask,
  to: Address,
  name: (typeof abi)[number]['name'],
  args: unknown[],
): Promise<Result> {
  const call = { abi, functionName: name, args } as Parameters<typeof encodeFunctionData>[0];
  const data = (await ask('eth_call', [{ to, data: encodeFunctionData(call) }, 'latest'], hexText)) as Hex;
  try {
    return decodeFunctionResult({ abi, functionName: name, data }) as Result;
  } catch {
    throw new Error(`the node’s answer to ${name} makes no sense`);
  }
}

async function agentOf(ask: Ask, id: bigint): Promise<AgentRecord> {
  const unreviewed = { reviewers: 0, feedback_count: 0, feedback_mean: null };
  const owner = await read<string>(ask, IDENTITY, 'ownerOf', [id]).catch((error) => {
    if (error instanceof NodeError && error.kind === 'reverted') return null;
    throw error;
  });
  if (owner === null) return { registered: false, owner, wallet: null, ...unreviewed };
  const [wallet, reviewers] = await Promise.all([
    read<string>(ask, IDENTITY, 'getAgentWallet', [id]),
    read<string[]>(ask, REPUTATION, 'getClients', [id]),
  ]);
  const identity = {
    registered: true,
    owner: owner.toLowerCase(),
    wallet: wallet === zeroAddress ? null : wallet.toLowerCase(),
  };
  if (reviewers.length === 0) return { ...identity, ...unreviewed };
  const summaryOf = (tag: string): Promise<[count: bigint, value: bigint, decimals: number]> =>
    read(ask, REPUTATION, 'getSummary', [id, reviewers.slice(0, MAX_REVIEWERS), tag, '']);
  const [[count], [ratings, value, decimals]] = await Promise.all([summaryOf(''), summaryOf(RATING_TAG)]);
  const feedback_mean = ratings > 0n ? Number(formatUnits(value, decimals)) : null;
  return { ...identity, reviewers: reviewers.length, feedback_count: Number(count), feedback_mean };
}

export const walletFacts = implementLookup(walletLookup, {
  cacheSeconds: MINUTE,
  timeoutMs: 5000,
  async run({ address, agentId }, { http, settings }) {
    const { name, caip2, usdc } = networkOf(settings);
    const ask = await openNode(settings, http);
    const [transactions_sent, code, balance, agent] = await Promise.all([
      ask('eth_getTransactionCount', [address, 'latest'], quantity),
      ask('eth_getCode', [address, 'latest'], hexText),
      read<bigint>(ask, usdc, 'balanceOf', [address]),
      agentId !== null && name === 'base' ? agentOf(ask, BigInt(agentId)) : null,
    ]);
    return { network: caip2, transactions_sent, has_code: code !== '0x', usdc_balance: usdcText(balance), agent };
  },
});
