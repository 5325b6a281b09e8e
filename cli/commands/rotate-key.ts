import { existsSync } from 'node:fs';
import { Keyring } from '../../gate/receipts/keyring.ts';
import { UsageError } from '../../schemas/errors.ts';
import type { Run } from '../command.ts';

export const rotateKey: Run = async ({ open }) => {
  const context = await open();
  // A key in a new folder would reach no gate, and the old one would go on signing.
  if (!existsSync(context.keyDirectory))
    throw new UsageError(`There are no keys at ${context.keyDirectory}. Give the gates’ --data or --keys.`);
  const now = context.clock.now();
  const keyring = await Keyring.open(context.keyDirectory, (await context.stores()).private, now);
  await keyring.rotate(now);
  console.log(`The new key is ${keyring.keyId}. A running gate takes it up within 10 seconds.`);
};
