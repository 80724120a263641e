import { randomUUID } from 'node:crypto';
import type { Gateway } from './gateway.js';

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
  const { receipt } = await send(gateway, order);
  return receipt;
}
