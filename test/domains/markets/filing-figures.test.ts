import { expect, test } from 'vitest';
import { filingChanges } from '../../../domains/markets/rules/filing-changes.ts';

const filing = (texts) => [texts].flat().map((text) => ({ section: 'mdna', text }));
const delta = (prior, current) => filingChanges(filing(prior), filing(current));
const readingOf = ({ prior_value, current_value, direction }) => [prior_value, current_value, direction];

test.each([
  [
    'the older year first',
    'Capital expenditures were $5 million and $4 million in 2030 and 2031.',
    'Capital expenditures were $4 million and $7 million in 2031 and 2032.',
    ['$4 million', '$7 million', 'up'],
  ],
  [
    'the newer day first',
    'As of May 2, 2031 and May 3, 2030, our warranty reserve was $4 million and $5 million, respectively.',
    'As of May 1, 2032 and May 2, 2031, our warranty reserve was $7 million and $4 million, respectively.',
    ['$4 million', '$7 million', 'up'],
  ],
  [
    'a loss in brackets',
    'We recorded gains (losses) of $1 million, $3 million, and $2 million in 2029, 2030, and 2031.',
    'We recorded gains (losses) of $3 million, $2 million, and $(9) million in 2030, 2031, and 2032.',
    ['$2 million', '$(9) million', 'down'],
  ],
  [
    'a comparison beside it',
    'Our backlog was $9 million in 2031, compared with $2 million in 2030.',
    'Our backlog was $8 million in 2032, compared with $9 million in 2031.',
    ['$9 million', '$8 million', 'down'],
  ],
  [
    'growth that slows',
    'Widget revenue for fiscal 2031 was up 90% from a year ago.',
    'Widget revenue for fiscal 2032 was up 40% from a year ago.',
    ['up 90%', 'up 40%', 'up'],
  ],
  [
    'a later year in another clause',
    'Our rent was $5 million, and $4 million in 2030 and 2031, and the lease goes on in 2032.',
    'Our rent was $4 million, and $7 million in 2031 and 2032, and the lease goes on in 2033.',
    ['$4 million', '$7 million', 'up'],
  ],
  [
    'a range',
    'We expect revenue of $1 billion to $2 billion in 2031.',
    'We expect revenue of $3 billion to $4 billion in 2032.',
    ['$1 billion to $2 billion', '$3 billion to $4 billion', 'up'],
  ],
])('a figure is tied to its period with %s', (_, prior, current, reading) => {
  expect(delta(prior, current).map(readingOf)).toEqual([reading]);
});

test.each([
  [
    'a list of parts',
    'Our two largest customers owed $4 million and $3 million in 2031.',
    'Our two largest customers owed $2 million and $6 million in 2032.',
  ],
  [
    'a restated year',
    'Our rent was $5 million and $4 million in 2030 and 2031.',
    'Our rent was $9 million and $7 million in 2031 and 2032.',
  ],
  [
    'another subject',
    'In 2031 we paid $4 million of state taxes in cash.',
    'In 2032 we paid $7 million of foreign taxes in cash.',
  ],
  [
    'a longer span',
    'We paid dividends of $4 million in the first six months of 2031.',
    'We paid dividends of $6 million in the first nine months of 2031.',
  ],
  [
    'the size of an effect',
    'Price cuts in the year reduced our sales by $4 million.',
    'Price cuts in the year reduced our sales by $9 million.',
  ],
  ['a period on one side only', 'Our rent for fiscal 2031 was $9 million in all.', 'Our rent was $3 million in all.'],
  ['years that do not follow', 'In 2030 our goodwill came to $4 million.', 'In 2032 our goodwill came to $7 million.'],
  [
    'a bound',
    'One large customer made up 15% or more of our orders.',
    'One large customer made up 10% or more of our orders.',
  ],
])('%s gives no figure and no direction', (_, prior, current) => {
  expect(delta(prior, current).map(readingOf)).toEqual([[null, null, 'neutral']]);
});

test('a new sentence gives its latest figure, and says of when', () => {
  expect(delta([], 'Our rent was $5 million and $4 million in 2030 and 2031.')).toMatchObject([
    { current_value: '$4 million', current_period: '2031' },
  ]);
});

test.each([
  ['Cost of revenue for the year was $4 million.', 'Cost of revenue'],
  ['Operating income for the year was $4 million.', 'Operating income'],
  ['Unearned revenue at the year end was $4 million.', 'Deferred revenue'],
  ['Sales abroad made up 40% of total revenue.', 'Revenue mix'],
  ['We offer tools for training and fine-tuning AI models.', 'AI'],
  ['The decision imposes a fine of €4 million.', 'Legal and regulatory'],
  ['A jury found for Zedco and awarded it $52 million.', 'Legal and regulatory'],
  ['Zedco seeks $52 million in damages.', 'Legal and regulatory'],
  ['A storm caused $52 million of damage to a plant.', 'Other'],
  ['The Internal Revenue Service is auditing our returns.', 'Tax'],
  ['Our warranty reserve was $4 million, and is included in “Accrued expenses” on the balance sheet.', 'Other'],
])('"%s" is about %s', (text, topic) => expect(delta([], text)[0].topic).toBe(topic));

test('guidance leads, though it is barely edited and names no figure', () => {
  const changes = delta(
    ['Our revenue for the year was $1 billion.', 'We expect our capital spending on plants to fall in 2031.'],
    ['Our revenue for the year was $9 billion.', 'We expect our capital spending on plants to rise in 2032.'],
  );
  expect(changes.map(({ category }) => category)).toEqual(['guidance', 'revenue']);
});
