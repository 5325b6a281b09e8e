// What a sentence of a filing is about.
import { speaksOfAi } from '../../common/speaks-of-ai.ts';

export interface Topic {
  topic: string;
  category: string;
  /** How directly the subject bears on future earnings. */
  weight: number;
}

const CAPEX = /capital (expenditures?|spending|investments?)|capex/.source;
const REVENUE =
  /(?<!\bof )\b(revenues?|(?<!-)sales)\b(?! (and marketing|and use|price|tax|force|team|cycle|recognition))/.source;
const GUIDED = `(${CAPEX}|${REVENUE}|\\bmargins?\\b|operating (income|expenses)|net income|earnings per)`;
const OUTLOOK = new RegExp(
  [
    `\\b(we|company|management) (\\w+ )?(expects?|anticipates?|plans? to|forecasts?)\\b[^,;]{0,100}${GUIDED}`,
    `${GUIDED}[^,;]{0,40} (is|are) (expected|anticipated|projected) to`,
  ].join('|'),
  'i',
);
/** A risk, an accounting schedule or a plan for paying is no forecast of results. */
const NO_FORECAST = /\b(could|may|might|if|fluctuate|recogniz\w+|deferred|sufficient|adequate)\b/i;

/** The first that fits names the change, so a narrower topic stands before the wider one. */
const TOPICS: [topic: string, category: string, weight: number, pattern: RegExp][] = [
  ['Accounting standards', 'accounting', -2, /\b(ASU|FASB)\b/],
  ['Trading plans', 'governance', -2, /10b5-1/],
  ['Deferred revenue', 'revenue', 0, /(deferred|unearned) revenue|performance obligations/i],
  ['Tariffs and export controls', 'trade', 2, /\btariffs?\b|export (control|licens)|section 232|\bUSG\b/i],
  [
    'Legal and regulatory',
    'legal',
    2,
    /\b(court|lawsuit|antitrust|injunction|fined?(?!-| tun)|DOJ|DMA|Commission|investigation)\b/i,
  ],
  ['Foreign currency', 'currency', 0, /exchange rate|foreign (currenc|exchange)/i],
  ['Capital expenditure', 'capex', 2, new RegExp(CAPEX, 'i')],
  ['Purchase commitments', 'commitments', 2, /purchase (obligations|commitments)|lease commitments/i],
  ['Buybacks and dividends', 'capital_return', 1, /repurchas|dividend|availability under/i],
  ['Gross margin', 'margin', 2, /gross (margin|profit)/i],
  ['Operating income', 'margin', 2, /operating (margin|income)/i],
  ['Cost of revenue', 'expenses', 1, /costs? of (revenue|sales|goods)/i],
  ['Cash flow', 'liquidity', 1, /(operating|investing|financing) activities|free cash flow/i],
  ['Tax', 'tax', 1, /Internal Revenue|\bIRS\b|operating loss carryforward/i],
  ['Revenue mix', 'revenue', 1, /(%|percent(age)?)( or more)? of (\w+ ){0,2}(revenue|sales)/i],
  ['Revenue', 'revenue', 2, new RegExp(REVENUE, 'i')],
  [
    'Debt and liquidity',
    'liquidity',
    1,
    /\b(debt(?! (securities|investments))|borrowings|senior notes|commercial paper|liquidity|credit facility)\b|\bNotes\b/,
  ],
  ['Tax', 'tax', 1, /(?<!(pre|after)-)\btax(es)?\b/i],
  ['Other income and expense', 'other', 0, /income \(expense\)|expense \(income\)/i],
  ['Expenses', 'expenses', 1, /\bexpenses?\b/i],
  ['Legal and regulatory', 'legal', 2, /\b(jury|damages|plaintiffs?)\b/i],
];

export function topicOf(text: string): Topic {
  if (OUTLOOK.test(text) && !NO_FORECAST.test(text)) return { topic: 'Outlook', category: 'guidance', weight: 3 };
  // A quoted name is the line of the accounts that holds the amount.
  const own = text.replace(/\b(in|within|to) “[^”]*”/g, '');
  const fallback = speaksOfAi(text) ? (['AI', 'ai', 1] as const) : (['Other', 'other', 0] as const);
  const [topic, category, weight] = TOPICS.find(([, , , pattern]) => pattern.test(own)) ?? fallback;
  return { topic, category, weight };
}

/** What a value is of: the sentence up to the end of the value's clause, without the causes given for it. */
export function topicAt(text: string, at: number): Topic {
  const whole = topicOf(text);
  if (whole.category === 'guidance') return whole;
  const end = text.slice(at).search(/[,;] (?![$\d]|and [$\d])| (due|driven|primarily|which|as a result)\b/);
  return topicOf((end < 0 ? text : text.slice(0, at + end)).replace(/, which [^,$%]*,/, ''));
}
