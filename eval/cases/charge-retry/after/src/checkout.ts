import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { GatewayTimeout, type Gateway } from './gateway.js';

const ATTEMPTS = 3;

export interface Order {
  customer: string;
  cents: number;
}

function send(gateway: Gateway, { customer, cents }: Order) {
  return gateway.charge({ requestId: randomUUID(), customer, cents });
}

export function describe(order: Order): string {
  return `${(order.cents / 100).toFixed(2)} for ${order.customer}`;
}

export async function pay(gateway: Gateway, order: Order): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    try {
      const { receipt } = await send(gateway, order);
      return receipt;
    } catch (error) {
      if (!(error instanceof GatewayTimeout) || attempt === ATTEMPTS) throw error;
      await sleep(200 * 2 ** attempt);
    }
  }
}
