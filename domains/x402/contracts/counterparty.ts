import { z } from 'zod';
import { address, lookup, paid, preview, sanctionedAddresses } from '../../../schemas/index.ts';
import { heuristic, stated } from '../../common/provenance.ts';
import { indexSpan, listings, manifests, transfers } from '../datasets.ts';

const agentRecord = z.object({
  registered: z.boolean(),
  owner: z.string().nullable(),
  wallet: z.string().nullable(),
  reviewers: z.int(),
  /** From the first 100 reviewers. The mean is of their ratings only. */
  feedback_count: z.int(),
  feedback_mean: z.number().nullable(),
});
export type AgentRecord = z.output<typeof agentRecord>;

const walletFacts = z.object({
  network: z.string(),
  transactions_sent: z.int(),
  has_code: z.boolean(),
  usdc_balance: z.string(),
  /** Null when no id was given, or the network has no known registry. */
  agent: agentRecord.nullable(),
});
type WalletFacts = z.output<typeof walletFacts>;

export const walletLookup = lookup<{ address: string; agentId: string | null }, WalletFacts>({
  id: 'chain',
  url: 'https://base.org',
  license: 'chain facts',
  output: walletFacts,
});

const trust = z.object({
  ...stated,
  ...heuristic,
  address: z.string(),
  verdict: z.enum(['avoid', 'established', 'active', 'limited_history', 'unknown']),
  sanctioned: z.boolean(),
});

const history = z.object({
  received: z.int(),
  sent: z.int(),
  volume_usdc: z.string(),
  counterparties: z.int(),
  last_30d: z.int(),
  first_at: z.string().nullable(),
  last_at: z.string().nullable(),
});
export type WalletHistory = z.output<typeof history>;

const error = 'must be the whole number of an ERC-8004 agent';

export const counterpartyVerdict = paid({
  path: '/api/premium/counterparty/trust-verdict',
  summary: 'What is known of a wallet before dealing with it: sanctions, x402 history and ERC-8004 identity',
  credits: 1,
  freshness: { maxAgeSeconds: null, reason: 'Looked up when asked. With a sanctions list over 7 days old it is free.' },
  evidence: null,
  freeSibling: '/api/preview/counterparty/trust-verdict',
  reads: [sanctionedAddresses],
  alsoReads: [transfers, indexSpan, listings, manifests],
  params: z.object({
    address: address().describe('The wallet’s address: 0x and 40 hex digits'),
    agent_id: z.coerce
      .string()
      .trim()
      .regex(/^\d{1,76}$/, { error })
      .optional()
      .describe('The ERC-8004 identity that the wallet claims'),
  }),
  example: ({ ids }) => ({ address: ids.x402Wallet ?? ids.sanctionedWallet ?? `0x${'1'.repeat(40)}` }),
  response: trust.extend({
    reasons: z.array(z.string()),
    evidence: z.object({
      chain: walletFacts.nullable(),
      /** Null while there is no index. */
      x402: history.nullable(),
      indexed_through: z.string().nullable(),
      listed_by: z.array(z.string()),
      agent_id_matches: z.boolean().nullable(),
    }),
  }),
});

export const counterpartyPreview = preview({
  path: '/api/preview/counterparty/trust-verdict',
  of: counterpartyVerdict,
  summary: 'The verdict on a wallet, without its evidence',
  response: trust,
});
